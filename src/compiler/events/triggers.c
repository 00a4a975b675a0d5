#include "compiler/events/triggers.h"

#include <glib/gi18n-lib.h>

#include "compiler/names.h"
#include "compiler/nearest.h"
#include "compiler/rules/lexer.h"

G_STATIC_ASSERT (NORN_MAX_PARAMETERS == 32);

static const char *const triggers[] = {
  [NORN_TRIGGER_CHANCE] = "chance",
  [NORN_TRIGGER_PLAYER] = "player",
  [NORN_TRIGGER_AUTO] = "auto",
};

NornEventTrigger
norn_read_trigger (NornBuild *build, const NornJson *trigger)
{
  g_autofree char *repair = NULL, *fix = NULL;
  NornNearest nearest;

  if (!norn_json_expect (build, trigger, NORN_JSON_STRING, "\"player\""))
    return NORN_TRIGGER_CHANCE;
  norn_nearest_init (&nearest, trigger->string, NULL);
  for (NornEventTrigger i = 0; i < G_N_ELEMENTS (triggers); i++)
    {
      if (g_str_equal (trigger->string, triggers[i]))
        return i;
      norn_nearest_offer (&nearest, triggers[i]);
    }
  repair = norn_nearest_repair (&nearest, _ ("Write \"chance\", \"player\" or \"auto\"."));
  norn_error (&build->diagnostics, trigger->span, repair, _ ("There is no trigger “%s”"),
              trigger->string);
  fix = nearest.best != NULL ? g_strdup_printf ("\"%s\"", nearest.best) : NULL;
  if (fix != NULL)
    norn_diagnostics_offer_fix (&build->diagnostics, trigger->span, fix);
  return NORN_TRIGGER_CHANCE;
}

void
norn_warn_of_idle_odds (NornBuild *build, NornEventTrigger trigger, const NornJson *value)
{
  if (value != NULL && trigger != NORN_TRIGGER_CHANCE)
    norn_warning (&build->diagnostics, value[-1].span,
                  _ ("Remove it. To leave the result to chance, give the event “outcomes”."),
                  _ ("“%s” does nothing, since an event whose trigger is “%s” is never drawn"),
                  value[-1].string, triggers[trigger]);
}

/* A trigger that is at fault has been reported. */
static gboolean
is_surely_not_player (const NornJson *trigger)
{
  return trigger == NULL
         || (trigger->kind == NORN_JSON_STRING
             && (g_str_equal (trigger->string, triggers[NORN_TRIGGER_CHANCE])
                 || g_str_equal (trigger->string, triggers[NORN_TRIGGER_AUTO])));
}

static gboolean
is_roll (const NornJson *rolls, const char *name)
{
  if (rolls != NULL && rolls->kind == NORN_JSON_OBJECT)
    for (const NornJson *key = NULL; (key = norn_json_next_key (rolls, key)) != NULL;)
      {
        g_autofree char *roll = norn_name_normalize (key->string, -1);

        if (g_str_equal (roll, name))
          return TRUE;
      }
  return FALSE;
}

static void
read_param (NornBuild *build, const NornJson *string, const NornJson *rolls, NornParams *params)
{
  g_autofree char *text = norn_name_normalize (string->string, -1);
  NornValue name = norn_name (norn_build_symbol (build, text));

  if (!norn_is_variable_name (text))
    norn_error (&build->diagnostics, string->span,
                _ ("Write one word that begins in lower case, such as “good”."),
                _ ("“%s” cannot name a parameter, since Entish would not read it as a variable"),
                text);
  else if (norn_find_name (params->names, params->count, name) != NORN_NONE)
    norn_error (&build->diagnostics, string->span, _ ("Keep one of them."),
                _ ("“%s” is already a parameter"), text);
  else if (is_roll (rolls, text))
    norn_error (&build->diagnostics, string->span, _ ("Remove it from “params” or from “roll”."),
                _ ("“%s” is a roll, so the player cannot give it"), text);
  else
    {
      params->names[params->count] = name;
      params->spans[params->count++] = string->span;
    }
}

/* params = [variable, ...] */
gboolean
norn_read_params (NornBuild *build, const NornJson *params, const NornJson *trigger,
                  const NornJson *rolls, NornParams *out_params)
{
  guint errors = build->diagnostics.errors;

  out_params->count = 0;
  if (params != NULL && is_surely_not_player (trigger))
    norn_error (&build->diagnostics, params[-1].span,
                _ ("Write \"trigger\": \"player\", or remove them."),
                _ ("Only a player's event has “params”"));
  for (const NornJson *string = NULL;
       (string = norn_json_next_string (build, params, string, "\"good\"")) != NULL;)
    {
      if (out_params->count == NORN_MAX_PARAMETERS)
        {
          norn_error (&build->diagnostics, string->span,
                      _ ("List only those that the player chooses."),
                      _ ("An event can have at most 32 parameters"));
          break;
        }
      read_param (build, string, rolls, out_params);
    }
  return build->diagnostics.errors == errors;
}

/* Whether `when` binds the parameters whose bits are in `closed`, once it is given the others. */
static gboolean
can_close (NornBuild *build, const NornParams *params, const NornJson *when,
           const NornGivenCast *cast, guint64 closed)
{
  g_autoptr (GArray) given = g_array_copy (cast->names);
  NornValue wanted[NORN_MAX_PARAMETERS];
  guint count = 0;

  for (guint i = 0; i < params->count; i++)
    if (norn_find_in_cast (cast, params->names[i]) != NORN_NONE)
      continue;
    else if (closed >> i & 1)
      wanted[count++] = params->names[i];
    else
      g_array_append_val (given, params->names[i]);
  return norn_clause_binds (build, when, given, wanted, count);
}

/* `when` may need one parameter to bind another, so each is tried with all that are still open. */
guint
norn_cast_open_params (NornBuild *build, const NornParams *params, const NornJson *when,
                       NornGivenCast *cast)
{
  gboolean has_clause = when != NULL && when->kind == NORN_JSON_STRING;
  guint before = cast->names->len;
  guint64 closed = 0;

  if (params->count == 0 || (has_clause && can_close (build, params, when, cast, G_MAXUINT64)))
    return 0;
  for (guint i = 0; i < params->count && has_clause; i++)
    if (can_close (build, params, when, cast, closed | G_GUINT64_CONSTANT (1) << i))
      closed |= G_GUINT64_CONSTANT (1) << i;
  for (guint i = 0; i < params->count; i++)
    if (!(closed >> i & 1) && norn_find_in_cast (cast, params->names[i]) == NORN_NONE)
      g_array_append_val (cast->names, params->names[i]);
  return cast->names->len - before;
}

NornRange
norn_place_params (NornBuild *build, const NornParams *params, const NornGivenCast *cast)
{
  guint32 start = build->program->params.count;

  for (guint i = 0; i < params->count; i++)
    norn_build_add (build, params, norn_find_in_cast (cast, params->names[i]));
  g_array_append_vals (build->param_spans, params->spans, params->count);
  return (NornRange){ start, build->program->params.count };
}
