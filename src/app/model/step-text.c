#include "app/model/step-text.h"

#include <glib/gi18n.h>

#include "app/widgets/drawing.h"

char *
norn_step_title (const NornWorld *world, NornStepInfo step)
{
  if (step.statement != NULL)
    return norn_shorten (step.statement);
  if (step.kind != NORN_STEP_EDITED)
    return norn_shorten (norn_program_event_name (norn_world_program (world), step.event));

  switch (step.edit.kind)
    {
    case NORN_EFFECT_ADD:
      return g_strdup_printf (_ ("Add “%s” to %s"), step.edit.label, step.edit.tag);
    case NORN_EFFECT_REMOVE:
      return g_strdup_printf (_ ("Remove “%s” from %s"), step.edit.label, step.edit.tag);
    case NORN_EFFECT_REPLACE:
      return g_strdup_printf (_ ("Set %s to “%s”"), step.edit.tag, step.edit.label);
    default:
      return g_strdup_printf (_ ("Clear %s"), step.edit.tag);
    }
}

char *
norn_step_note (NornStepInfo step)
{
  switch (step.kind)
    {
    case NORN_STEP_REROLLED:
      return g_strdup (_ ("Drawn afresh"));
    case NORN_STEP_FORCED:
      return g_strdup (_ ("Forced by you"));
    case NORN_STEP_EDITED:
      return g_strdup (_ ("Edited by hand"));
    case NORN_STEP_REFUSED:
      return g_strdup_printf (
          _ ("Drawn in place of “%s”, which you forced but which cannot occur here now"),
          step.refused);
    case NORN_STEP_VOID:
      return g_strdup (_ ("This can no longer be done here, so it changes nothing"));
    default:
      return NULL;
    }
}

const char *
norn_step_icon (NornStepInfo step)
{
  static const char *const icons[] = {
    [NORN_STEP_REROLLED] = "norn-dice-symbolic",
    [NORN_STEP_FORCED] = "view-pin-symbolic",
    [NORN_STEP_EDITED] = "document-edit-symbolic",
    [NORN_STEP_REFUSED] = "dialog-warning-symbolic",
    [NORN_STEP_PROPOSED] = "document-edit-symbolic",
    [NORN_STEP_VOID] = "dialog-warning-symbolic",
  };

  return icons[step.kind];
}

char *
norn_branch_title (const NornWorld *world, guint32 branch)
{
  return g_strdup_printf (_ ("Branch %u"), norn_world_branch (world, branch).number);
}

char *
norn_tally_title (const NornTally *tally, gboolean with_tag)
{
  /* Translators: a tag and one of its labels. */
  g_autofree char *name =
      with_tag ? g_strdup_printf (_ ("%s: %s"), tally->tag, tally->label) : g_strdup (tally->label);
  guint copies = ABS (tally->copies);

  return copies == 1 ? g_steal_pointer (&name) : g_strdup_printf ("%s ×%u", name, copies);
}

char *
norn_chance_text (double probability)
{
  double percent = probability * 100;

  if (percent < 0.1)
    return g_strdup_printf (_ ("<%.1f%%"), 0.1);
  if (percent > 99 && probability < 1)
    return g_strdup_printf (_ (">%.0f%%"), 99.0);
  return g_strdup_printf (percent < 9.95 ? _ ("%.1f%%") : _ ("%.0f%%"), percent);
}
