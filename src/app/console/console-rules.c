#include "app/console/console-rules.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_PROBLEMS 5

struct NornConsoleRules
{
  NornSession *session;
  const NornTranscript *transcript;
  GPtrArray *statements;
  NornCompilation *before; /* as it was without the last statement, while that is on trial */
  guint void_steps;        /* likewise */
  gboolean is_compiling;
};

static void
publish (NornConsoleRules *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->statements->len; i++)
    g_string_append_printf (text, "%s\n", (const char *) g_ptr_array_index (self->statements, i));
  self->is_compiling = TRUE;
  norn_session_set_console_text (self->session, text->str);
}

/* Those on the playhead's branch. */
static guint
count_void_steps (NornConsoleRules *self)
{
  const NornWorld *world = norn_playback_get_world (norn_session_get_playback (self->session));
  NornPlace place = norn_world_place (world);
  guint count = 0;

  for (place.step = norn_world_branch (world, place.branch).length; place.step > 0; place.step--)
    count += norn_world_step_info (world, place).kind == NORN_STEP_VOID;
  return count;
}

static gboolean
has_problem (const NornCompilation *compilation, const NornDiagnostic *problem)
{
  for (guint i = 0; i < compilation->diagnostics->len; i++)
    {
      const NornDiagnostic *other = &g_array_index (compilation->diagnostics, NornDiagnostic, i);

      if (memcmp (&other->span, &problem->span, sizeof other->span) == 0
          && g_str_equal (other->message, problem->message))
        return TRUE;
    }
  return FALSE;
}

/* Returns how many it told of. */
static guint
tell_new_problems (NornConsoleRules *self, NornSeverity severity)
{
  const NornCompilation *after = norn_session_get_compilation (self->session);
  guint told = 0;

  for (guint i = 0; i < after->diagnostics->len && told < MAX_PROBLEMS; i++)
    {
      const NornDiagnostic *problem = &g_array_index (after->diagnostics, NornDiagnostic, i);
      g_autofree char *file = NULL, *detail = NULL;

      if (problem->severity != severity || has_problem (self->before, problem))
        continue;
      file = norn_session_name_file (
          self->session, norn_source_path (norn_compilation_source (after, problem->span.file)));
      detail = g_strdup_printf (_ ("%s, line %u. %s"), file, problem->span.line, problem->repair);
      norn_transcribe (
          self->transcript,
          (NornPrinted){ severity == NORN_SEVERITY_ERROR ? NORN_PRINT_ERROR : NORN_PRINT_WARNING,
                         problem->message, detail });
      told++;
    }
  return told;
}

static void
end_trial (NornConsoleRules *self)
{
  if (tell_new_problems (self, NORN_SEVERITY_ERROR) > 0
      || norn_session_is_unplayable (self->session)
      || norn_session_get_failure (self->session) != NULL)
    {
      norn_console_rules_abandon (self);
      return;
    }
  tell_new_problems (self, NORN_SEVERITY_WARNING);
  if (count_void_steps (self) > self->void_steps)
    norn_transcribe_text (
        self->transcript, NORN_PRINT_WARNING,
        _ ("With it, some steps can no longer be taken. The timeline marks them."));
  norn_transcribe_text (
      self->transcript, NORN_PRINT_NOTE,
      _ ("Added as rule %u. It holds on this window’s whole timeline, and is in no file. “rules” lists these, and “forget” takes them out."),
      self->statements->len);
  g_clear_pointer (&self->before, norn_compilation_unref);
}

NornConsoleRules *
norn_console_rules_new (NornSession *session, const NornTranscript *transcript)
{
  NornConsoleRules *self = g_new (NornConsoleRules, 1);

  *self = (NornConsoleRules){ session, transcript, g_ptr_array_new_with_free_func (g_free) };
  return self;
}

void
norn_console_rules_free (NornConsoleRules *self)
{
  g_clear_pointer (&self->before, norn_compilation_unref);
  g_ptr_array_unref (self->statements);
  g_free (self);
}

void
norn_console_rules_try (NornConsoleRules *self, const char *statement)
{
  if (norn_session_is_unplayable (self->session))
    {
      norn_transcribe_text (self->transcript, NORN_PRINT_ERROR,
                            _ ("Mend the errors in the text before you add a rule here."));
      return;
    }
  self->before = norn_compilation_ref (norn_session_get_compilation (self->session));
  self->void_steps = count_void_steps (self);
  g_ptr_array_add (self->statements, g_strconcat (statement, ".", NULL));
  publish (self);
}

gboolean
norn_console_rules_judge (NornConsoleRules *self)
{
  if (self->before != NULL && norn_session_has_caught_up (self->session))
    end_trial (self);
  self->is_compiling = self->is_compiling && !norn_session_has_caught_up (self->session);
  return !self->is_compiling;
}

gboolean
norn_console_rules_abandon (NornConsoleRules *self)
{
  if (self->before == NULL)
    return FALSE;
  g_clear_pointer (&self->before, norn_compilation_unref);
  g_ptr_array_remove_index (self->statements, self->statements->len - 1);
  norn_transcribe_text (self->transcript, NORN_PRINT_NOTE, _ ("It has been taken out again."));
  publish (self);
  return TRUE;
}

void
norn_console_rules_follow (NornConsoleRules *self, const NornRenaming *renaming)
{
  for (guint i = 0; i < self->statements->len; i++)
    norn_renaming_follow (renaming, NORN_KEPT_STATEMENT, (char **) &self->statements->pdata[i]);
  if (self->statements->len > 0)
    publish (self);
}

void
norn_console_rules_list (NornConsoleRules *self)
{
  for (guint i = 0; i < self->statements->len; i++)
    norn_transcribe_text (self->transcript, NORN_PRINT_ANSWER, "%u  %s", i + 1,
                          (const char *) g_ptr_array_index (self->statements, i));
  if (self->statements->len == 0)
    norn_transcribe_text (self->transcript, NORN_PRINT_NOTE, _ ("The console has no rules."));
}

void
norn_console_rules_forget (NornConsoleRules *self, const char *which)
{
  guint64 first = 1, count = *which == '\0' ? self->statements->len : 1;

  if (self->statements->len == 0)
    norn_console_rules_list (self);
  else if (*which != '\0'
           && !g_ascii_string_to_unsigned (which, 10, 1, self->statements->len, &first, NULL))
    norn_transcribe_text (self->transcript, NORN_PRINT_ERROR,
                          _ ("There is no rule “%s”. “rules” gives their numbers."), which);
  else
    {
      for (; count > 0; count--)
        {
          g_autofree char *statement = g_ptr_array_steal_index (self->statements, first - 1);

          norn_transcribe_text (self->transcript, NORN_PRINT_NOTE, _ ("Forgotten: %s"), statement);
        }
      publish (self);
    }
}
