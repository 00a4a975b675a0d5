#include "app/inspector/why-row.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *icon, *icon_label, *style;
} Look;

static Look
choose_look (const NornWhyLine *line, const NornSubject *subject)
{
  const NornReason *reason = line->reason;
  Look plain = reason->holds ? (Look){ "norn-tick-symbolic", _ ("Holds"), "holds" }
                             : (Look){ "norn-cross-symbolic", _ ("Does not hold"), "fails" };

  if (line->depth == 0)
    return (Look){ plain.icon, plain.icon_label, reason->holds ? "lead-holds" : "lead-fails" };
  /* Evidence has no mark: a cross on "has not been set" would seem to deny it. */
  if (!norn_subject_is_of_rules (subject))
    return reason->first_child == NULL && line->depth > 1 ? (Look){ .style = "aside" } : plain;
  switch (reason->kind)
    {
    case NORN_REASON_RULE:
      return reason->holds
                 ? (Look){ "norn-rule-symbolic", _ ("Rule"), "rule" }
                 : (Look){ "norn-rule-fails-symbolic", _ ("Rule in the way"), "rule-fails" };
    case NORN_REASON_TEST:
      return reason->holds
                 ? (Look){ "norn-test-symbolic", _ ("Test that passes"), "holds" }
                 : (Look){ "norn-test-fails-symbolic", _ ("Test that fails"), "test-fails" };
    case NORN_REASON_MEMBER:
      return (Look){ "norn-member-symbolic", _ ("Member"), "member" };
    case NORN_REASON_ORIGIN:
      return (Look){ "document-edit-symbolic", _ ("Origin"), "aside" };
    case NORN_REASON_HIDDEN:
      return (Look){ "view-conceal-symbolic", _ ("Hidden fact"), "member" };
    case NORN_REASON_NOTE:
      return (Look){ .style = "aside" };
    default:
      return plain;
    }
}

static void
add_button (NornRow *row, const NornReason *reason)
{
  if (reason->step != NORN_NONE)
    {
      row->button_icon = "go-jump-symbolic";
      row->button_label = _ ("Go to That Step");
    }
  else if (reason->event != NORN_NONE)
    {
      row->button_icon = "go-next-symbolic";
      row->button_label = _ ("Explain That Event");
    }
  else if (reason->fact != NULL)
    {
      row->button_icon = "find-location-symbolic";
      row->button_label = _ ("Make This the Subject (Shift+Enter)");
    }
}

/* Any other line shows its source when it is pressed. */
static gboolean
has_link (const NornReason *reason, const NornSubject *subject)
{
  if (norn_subject_is_of_quests (subject))
    return reason->first_child != NULL || reason->kind == NORN_REASON_ORIGIN;
  return norn_subject_is_of_rules (subject)
         && (reason->kind == NORN_REASON_RULE || reason->kind == NORN_REASON_ORIGIN);
}

void
norn_why_row_fill (NornRow *row, const NornWhyLine *line, const NornSubject *subject,
                   const NornCompilation *compilation)
{
  const NornReason *reason = line->reason;
  gboolean can_toggle = norn_why_line_can_toggle (line);
  Look look = choose_look (line, subject);

  row->text = g_strdup (reason->text);
  row->icon = look.icon;
  row->icon_label = look.icon_label;
  row->style = look.style;
  row->is_heading = reason->source.line == 0 && reason->step == NORN_NONE && !can_toggle;
  row->always_wraps = !line->is_in_crowd || reason->kind == NORN_REASON_RULE;
  if (line->depth == 0)
    return;

  row->depth = line->depth - 1;
  row->twig = !can_toggle ? NORN_TWIG_LEAF : line->is_open ? NORN_TWIG_OPEN : NORN_TWIG_CLOSED;
  if (line->is_too_hard)
    row->detail = g_strdup (_ ("Too much to work out here. Press to make it the subject."));
  else if (row->depth >= NORN_ROW_MAX_DEPTH)
    row->detail = g_strdup_printf (_ ("Level %u"), line->depth);
  if (reason->source.line > 0)
    {
      g_autofree char *file = g_filename_display_basename (
          norn_source_path (norn_compilation_source (compilation, reason->source.file)));

      row->tooltip = g_strdup_printf (_ ("%s, line %u"), file, reason->source.line);
    }
  if (reason->source.line > 0 && has_link (reason, subject))
    {
      row->link = g_strdup_printf (_ ("line %u"), reason->source.line);
      row->link_tooltip = _ ("Show in the Source");
    }
  if (norn_subject_is_of_rules (subject) || reason->step != NORN_NONE || reason->event != NORN_NONE)
    add_button (row, reason);
}
