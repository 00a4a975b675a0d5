#include "app/inspector/why-row.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *icon, *icon_label, *style;
} Look;

static gboolean
is_of_rules (const NornReason *reason)
{
  return reason->kind == NORN_REASON_HIDDEN || reason->kind == NORN_REASON_RULE
         || reason->kind == NORN_REASON_TEST || reason->kind == NORN_REASON_MEMBER;
}

static Look
choose_look (const NornWhyLine *line, const NornSubject *subject)
{
  const NornReason *reason = line->reason;
  Look plain = reason->holds ? (Look){ "norn-tick-symbolic", _ ("Holds"), "holds" }
                             : (Look){ "norn-cross-symbolic", _ ("Does not hold"), "fails" };

  if (line->depth == 0)
    return (Look){ plain.icon, plain.icon_label, reason->holds ? "lead-holds" : "lead-fails" };
  /* Whether an outcome's `when` will hold is not known. */
  if (reason->kind == NORN_REASON_PROSPECT && reason->fact != NULL)
    return (Look){ .style = "aside" };
  /* Evidence has no mark: a cross on "has not been set" would seem to deny it. */
  if (!norn_subject_is_of_rules (subject) && !is_of_rules (reason))
    return !norn_why_line_can_toggle (line) && line->depth > 1 ? (Look){ .style = "aside" } : plain;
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
    case NORN_REASON_PROSPECT:
      return norn_why_line_can_toggle (line) ? plain : (Look){ .style = "aside" };
    default:
      return plain;
    }
}

static void
add_button (NornRow *row, NornWhyTarget target)
{
  static const Look buttons[] = {
    [NORN_WHY_TO_OCCURRENCE] = { "go-jump-symbolic",
                                 N_ ("Go to That Event and Its Step (Shift+Enter)") },
    [NORN_WHY_TO_STEP] = { "go-jump-symbolic", N_ ("Go to That Step") },
    [NORN_WHY_TO_EVENT] = { "go-next-symbolic", N_ ("Explain That Event") },
    [NORN_WHY_TO_QUEST] = { "go-next-symbolic", N_ ("Explain That Quest") },
    [NORN_WHY_TO_FACT] = { "find-location-symbolic", N_ ("Make This the Subject (Shift+Enter)") },
  };

  row->button_icon = buttons[target].icon;
  row->button_label = target != NORN_WHY_TO_NOTHING ? _ (buttons[target].icon_label) : NULL;
}

NornWhyTarget
norn_why_find_target (const NornReason *reason, const NornProgram *program)
{
  if (reason->step != NORN_NONE && reason->fact == NULL)
    return reason->event != NORN_NONE && program->is_joined ? NORN_WHY_TO_OCCURRENCE
                                                            : NORN_WHY_TO_STEP;
  if (reason->event != NORN_NONE)
    return NORN_WHY_TO_EVENT;
  if (reason->quest != NORN_NONE)
    return NORN_WHY_TO_QUEST;
  return reason->fact != NULL ? NORN_WHY_TO_FACT : NORN_WHY_TO_NOTHING;
}

/* Any other line shows its source when it is pressed. */
static gboolean
has_link (const NornReason *reason, const NornSubject *subject)
{
  if (reason->kind == NORN_REASON_RULE)
    return TRUE;
  if (norn_subject_is_of_quests (subject) && reason->fact == NULL && reason->first_child != NULL)
    return TRUE;
  return reason->kind == NORN_REASON_ORIGIN
         && (norn_subject_is_of_rules (subject) || norn_subject_is_of_quests (subject));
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
  add_button (row, norn_why_find_target (reason, compilation->program));
}
