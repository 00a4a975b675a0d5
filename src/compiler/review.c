#include "compiler/review.h"

#include <glib/gi18n-lib.h>

#include "compiler/build.h"
#include "compiler/language.h"
#include "compiler/quests/lookup.h"

#define MAX_SUMMARY_FACTS 4

static const NornReason *
last_child (const NornReason *reason)
{
  const NornReason *child = reason->first_child;

  while (child != NULL && child->next != NULL)
    child = child->next;
  return child;
}

/* A fault's message, with a paradox's cycle. */
static char *
state_fault (const NornReason *fault)
{
  GString *text = g_string_new (fault->text);

  for (const NornReason *link = fault->first_child; link->next != NULL; link = link->next)
    g_string_append_printf (text, "%s%s", link == fault->first_child ? ". " : "; ", link->text);
  return g_string_free (text, FALSE);
}

static NornReason *
explain_fault (const NornWorld *world)
{
  NornReason *fault;

  norn_need_memory (norn_why_fault (world, norn_translate, &fault) == NORN_OK);
  return fault;
}

char *
norn_describe_fault (const NornWorld *world)
{
  NornReason *fault = explain_fault (world);
  g_autofree char *message = state_fault (fault);
  char *text = g_strdup_printf ("%s. %s", message, last_child (fault)->text);

  norn_reason_free (world, fault);
  return text;
}

NornSpan
norn_locate_fault (const NornWorld *world)
{
  NornReason *fault = explain_fault (world);
  NornSpan span = fault->source;

  norn_reason_free (world, fault);
  return span;
}

static void
report_fault (NornDiagnostics *diagnostics, NornSeverity severity, const NornReason *fault)
{
  g_autofree char *message = state_fault (fault);
  NornSpan span = fault->source;

  span.line = MAX (span.line, 1);
  norn_report (diagnostics, severity, span, last_child (fault)->text, "%s", message);
}

void
norn_report_story_fault (NornDiagnostics *diagnostics, const NornWorld *world,
                         const NornTeller *teller)
{
  NornReason *fault;

  norn_need_memory (norn_teller_why_fault (teller, norn_translate, &fault) == NORN_OK);
  report_fault (diagnostics, NORN_SEVERITY_ERROR, fault);
  norn_reason_free (world, fault);
}

/* What tells most of why a claim fails: a fact that is there instead, or the part that fails. */
static const NornReason *
find_crux (const NornReason *reason)
{
  const NornReason *failing = NULL, *instead = NULL;

  for (const NornReason *child = reason->first_child; child != NULL; child = child->next)
    {
      failing = failing == NULL && !child->holds ? child : failing;
      if (instead == NULL && reason->kind == NORN_REASON_ABSENCE && child->kind == NORN_REASON_FACT)
        instead = child;
    }
  if (instead != NULL || failing == NULL)
    return instead != NULL ? instead : reason;
  if (failing->kind == NORN_REASON_ORIGIN)
    return reason;
  return failing->kind == NORN_REASON_RULE ? find_crux (failing) : failing;
}

char *
norn_describe_crux (const NornWorld *world, const NornReason *reason)
{
  const NornReason *crux = find_crux (reason);
  g_autofree char *file = NULL;

  if (crux->source.line == 0)
    return g_strdup_printf ("%s.", crux->text);
  file =
      g_path_get_basename (norn_program_file_name (norn_world_program (world), crux->source.file));
  return g_strdup_printf ("%s (%s:%u).", crux->text, file, crux->source.line);
}

static void
report_claim (NornDiagnostics *diagnostics, const NornVerdict *verdict)
{
  g_autofree char *repair = verdict->reason != NULL
                                ? g_strdup_printf ("%s.", find_crux (verdict->reason)->text)
                                : g_strdup (_ ("Ask why, to see the part that fails."));
  NornSeverity severity = verdict->is_strict ? NORN_SEVERITY_ERROR : NORN_SEVERITY_WARNING;

  if (verdict->verified_at.line > 0)
    norn_report (diagnostics, severity, verdict->source, repair,
                 _ ("This claim fails at the “verify” on line %u"), verdict->verified_at.line);
  else
    norn_report (diagnostics, severity, verdict->source, repair, _ ("This claim fails"));
}

/* A query's results, and then its facts. */
static void
append_answers (GString *text, const NornVerdict *verdict, const char *separator, guint most)
{
  guint results = norn_facts_count_results (verdict->facts);
  guint shown = MIN (results + norn_facts_count (verdict->facts), most);

  for (guint i = 0; i < shown; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? separator : "",
                            i < results ? norn_facts_read_result (verdict->facts, i)
                                        : norn_facts_read (verdict->facts, i - results).text);
  if (shown < results + verdict->count)
    {
      g_string_append (text, separator);
      g_string_append_printf (text, _ ("and %u more"), results + verdict->count - shown);
    }
}

static char *
summarize (const NornVerdict *verdict)
{
  GString *text;

  if (verdict->reason != NULL)
    return g_strdup (verdict->kind == NORN_VERDICT_CLAIM ? find_crux (verdict->reason)->text
                                                         : verdict->reason->text);
  if (verdict->kind == NORN_VERDICT_CLAIM)
    return g_strdup (verdict->holds ? _ ("Holds") : _ ("Fails"));
  text = g_string_new (NULL);
  append_answers (text, verdict, ", ", MAX_SUMMARY_FACTS);
  if (text->len == 0)
    g_string_append (text, verdict->holds ? _ ("Holds") : _ ("No match"));
  return g_string_free (text, FALSE);
}

static char *
detail (const NornVerdict *verdict)
{
  GString *text = g_string_new (NULL);

  if (verdict->facts != NULL)
    append_answers (text, verdict, "\n", NORN_MAX_VERDICT_FACTS);
  for (const NornReason *part = verdict->reason != NULL ? verdict->reason->first_child : NULL;
       part != NULL; part = part->next)
    g_string_append_printf (text, "%s%s %s", text->len > 0 ? "\n" : "", part->holds ? "✓" : "✗",
                            part->text);
  return g_string_free (text, text->len == 0);
}

static void
clear_finding (gpointer data)
{
  g_free (((NornFinding *) data)->summary);
  g_free (((NornFinding *) data)->detail);
}

static void
report_refused_init (NornDiagnostics *diagnostics, const NornWorld *world)
{
  const NornQuestbook *book = &norn_world_program (world)->questbook;
  NornWorldConfig config = norn_world_config (world);
  guint32 refused = norn_world_refused_init (world);
  NornInit init =
      refused < book->inits.count
          ? book->inits.at[refused]
          : (NornInit){ config.init, book->actions.at[config.init.action].declared.span };
  g_autoptr (NornWorld) start = NULL;
  g_autofree char *refusal = NULL;

  norn_need_memory (norn_world_new (norn_world_program (world), &config, &start) == NORN_OK);
  refusal = norn_describe_refusal (start, &init.move);
  norn_error (diagnostics, init.span, _ ("Start the world with an action that needs no facts."),
              "%s", refusal);
}

NornCompilation *
norn_compilation_review (NornCompilation *compilation, const NornWorld *world, NornStatus status)
{
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (NornFinding));
  NornDiagnostics diagnostics;
  NornCompilation *reviewed;

  g_array_set_clear_func (findings, clear_finding);
  norn_diagnostics_init (&diagnostics);
  for (uint32_t i = 0; i < norn_world_count_verdicts (world); i++)
    {
      NornVerdict verdict = norn_world_verdict (world, i);

      g_array_append_val (findings, ((NornFinding){ verdict.kind, verdict.source, verdict.holds,
                                                    verdict.verified_at.line > 0,
                                                    summarize (&verdict), detail (&verdict) }));
      if (verdict.kind == NORN_VERDICT_CLAIM && !verdict.holds)
        report_claim (&diagnostics, &verdict);
      if (verdict.kind == NORN_VERDICT_CHANGE && !verdict.holds)
        report_fault (&diagnostics, NORN_SEVERITY_WARNING, verdict.reason);
    }
  if (status == NORN_FAULT)
    {
      NornReason *fault = explain_fault (world);

      report_fault (&diagnostics, NORN_SEVERITY_ERROR, fault);
      norn_reason_free (world, fault);
    }
  if (norn_world_refused_init (world) != NORN_NONE)
    report_refused_init (&diagnostics, world);
  reviewed = norn_compilation_extend (compilation, &diagnostics);
  g_clear_pointer (&reviewed->findings, g_array_unref);
  reviewed->findings = findings;
  return reviewed;
}
