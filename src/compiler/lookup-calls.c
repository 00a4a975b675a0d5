/* Reads and writes events with arguments, such as `Sell(Food, Tau)`. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/language.h"
#include "compiler/lookup.h"
#include "compiler/names.h"
#include "compiler/rules/lexer.h"
#include "runtime/rules/dice-text.h"
#include "runtime/world.h"

#define MAX_NAMED_STORYLINES 8

/* `Name(a, b)`, taken apart. */
typedef struct
{
  guint32 event;
  GPtrArray *arguments; /* as they were written; empty without brackets */
} Call;

static void
call_clear (Call *call)
{
  g_clear_pointer (&call->arguments, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Call, call_clear)

/* The next byte that is not within quotes. */
static const char *
pass_over (const char *at)
{
  if (*at == '"')
    for (at++; *at != '"' && *at != '\0'; at++)
      at += *at == '\\' && at[1] != '\0';
  return at + (*at != '\0');
}

/* The bracket that the text's last byte closes, or NULL. An event's name may have some too. */
static const char *
find_opening (const char *text)
{
  const char *opening = NULL;
  guint depth = 0;

  for (const char *at = text; *at != '\0'; at = pass_over (at))
    if (*at == '(' && depth++ == 0)
      opening = at;
    else if (*at == ')' && depth > 0 && --depth == 0 && at[1] == '\0')
      return opening;
  return NULL;
}

static GPtrArray *
split_arguments (const char *text)
{
  GPtrArray *arguments = g_ptr_array_new_with_free_func (g_free);

  for (const char *at = text; text[strspn (text, " \t")] != '\0'; text = at += *at == ',')
    {
      while (*at != ',' && *at != '\0')
        at = pass_over (at);
      g_ptr_array_add (arguments, g_strstrip (g_strndup (text, at - text)));
    }
  return arguments;
}

static gboolean
takes_arguments (const NornProgram *program, guint32 event)
{
  return norn_program_event_trigger (program, event) == NORN_TRIGGER_PLAYER
         || norn_program_event_ruleset (program, event) != NORN_MAIN;
}

static gboolean
is_relation (const NornWorld *world, const char *name)
{
  for (guint32 i = 0; i < norn_world_count_relations (world); i++)
    if (g_str_equal (norn_world_relation (world, i).name, name))
      return TRUE;
  return norn_catalog_find_relation (&world->program->catalog, name) != NORN_NONE;
}

static gboolean
read_call (const NornWorld *world, const char *text, Call *call, GError **error)
{
  const NornProgram *program = world->program;
  g_autofree char *whole = g_strstrip (norn_name_normalize (text, -1)), *name = NULL,
                  *within = NULL;
  const char *opening = find_opening (whole);

  call->event = norn_look_up_event (program, text, opening == NULL ? error : NULL);
  if (call->event != NORN_NONE || opening == NULL)
    {
      call->arguments = split_arguments ("");
      return call->event != NORN_NONE;
    }
  name = g_strstrip (g_strndup (whole, opening - whole));
  within = g_strndup (opening + 1, strlen (opening) - 2);
  call->arguments = split_arguments (within);
  call->event = norn_look_up_event (program, name, error);
  if (call->event == NORN_NONE)
    return FALSE;
  /* A relation as it is spelt comes before an event as it is not. */
  if (takes_arguments (program, call->event)
      && (norn_program_find_event (program, name) == call->event || !is_relation (world, name)))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               takes_arguments (program, call->event)
                   ? _ ("That is a fact. The event is spelt “%s”.")
                   : _ ("The event “%s” takes no arguments."),
               norn_program_event_name (program, call->event));
  return FALSE;
}

guint32
norn_look_up_called_event (const NornWorld *world, const char *text, GError **error)
{
  g_auto (Call) call = { 0 };

  return read_call (world, text, &call, error) ? call.event : NORN_NONE;
}

static gboolean
accept (NornLexer *lexer, NornOp op)
{
  if (lexer->token.kind != NORN_LEXEME_OPERATOR || lexer->token.op != op)
    return FALSE;
  norn_lexer_next (lexer);
  return TRUE;
}

static gboolean
accept_number (NornLexer *lexer, NornOp op, NornNumber *number)
{
  if (lexer->token.kind != NORN_LEXEME_NUMBER
      || norn_number_apply (op, *number, lexer->token.number, number) != NORN_FAULT_NONE)
    return FALSE;
  norn_lexer_next (lexer);
  return TRUE;
}

static gboolean
is_dice (const NornWorld *world, const char *text)
{
  NornValues values = { &world->config.allocator, &world->program->catalog };
  gboolean is_read = norn_dice_read (&values, text) != NORN_UNBOUND;

  norn_values_free (&values);
  return is_read;
}

/* A number or a fraction as Entish prints it, or NULL. */
static char *
read_number (const char *text)
{
  char printed[NORN_NUMBER_TEXT];
  NornNumber number;
  NornLexer lexer;

  norn_lexer_init_at (&lexer, text, strlen (text), (NornSpan){ .line = 1 });
  number = norn_whole (!accept (&lexer, NORN_OP_ADD) && accept (&lexer, NORN_OP_SUBTRACT) ? -1 : 1);
  if (!accept_number (&lexer, NORN_OP_MULTIPLY, &number)
      || (accept (&lexer, NORN_OP_DIVIDE) && !accept_number (&lexer, NORN_OP_DIVIDE, &number))
      || lexer.token.kind != NORN_LEXEME_END)
    return NULL;
  norn_number_format (number, printed);
  return g_strdup (printed);
}

/* What the rules could have in a field, each under their own spelling. */
static GPtrArray *
list_constants (const NornWorld *world)
{
  const NornProgram *program = world->program;
  const NornValues *values = &world->rules.values;
  guint32 known = program->catalog.symbols.count;
  GPtrArray *names = g_ptr_array_new ();

  for (NornSymbol symbol = 0; symbol < known + values->new_names.symbols.count; symbol++)
    {
      const char *name = norn_name_text (values, norn_name (symbol));

      if (norn_program_constant (program, symbol) == norn_name (symbol)
          && (norn_is_bare_constant (name) || norn_name_is_quoted (values, norn_name (symbol))))
        g_ptr_array_add (names, (gpointer) name);
    }
  return names;
}

static char *
read_argument (const NornWorld *world, const char *text, gboolean is_open, GError **error)
{
  g_autoptr (GPtrArray) constants = NULL;
  g_autoptr (GError) failure = NULL;
  char *number = read_number (text), *unquoted;
  const char *name;

  if (number != NULL)
    return number;
  /* Any dice that a fact has can be chosen, but only plain ones can be made up. */
  if (is_dice (world, text)
      || (!is_open && g_regex_match_simple ("(^|[^\\w\"])\\d+d[1-9F]", text, 0, 0) && *text != '"'))
    return g_strdup (text);
  constants = list_constants (world);
  name = norn_require_name (constants, text, _ ("Nothing is named “%s”."), &failure);
  if (name != NULL)
    return g_strdup (name);
  /* The player may make up a name, but not a number that cannot be read. */
  if (is_open && failure->code == G_IO_ERROR_NOT_FOUND
      && (unquoted = norn_name_unquote (text)) != NULL)
    return unquoted;
  if (is_open && failure->code == G_IO_ERROR_NOT_FOUND
      && g_unichar_isalpha (g_utf8_get_char (text)))
    return g_strdup (text);
  if (*text == '"' || g_unichar_isalpha (g_utf8_get_char (text)))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, failure->message);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("“%s” is no name, number or dice. Write one such as Food, 12, 7/12 or 2d6."),
                 text);
  return NULL;
}

static gboolean
is_open (const NornProgram *program, guint32 event, guint32 param)
{
  const NornEvent *at = &program->events.at[event];
  guint32 first = norn_range_length (program->rulesets.at[at->ruleset].variables);
  guint32 place = program->params.at[at->params.start + param];

  return place >= first && place < first + at->open_params;
}

static gboolean
check_play (const NornProgram *program, const Call *call, gboolean allows_any, GError **error)
{
  guint32 count = norn_program_count_params (program, call->event);
  const char *name = norn_program_event_name (program, call->event);
  g_autofree char *form = NULL;
  NornPlay params = { call->event };

  if (norn_program_event_trigger (program, call->event) != NORN_TRIGGER_PLAYER)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("“%s” is not the player’s to play."), name);
      return FALSE;
    }
  if (call->arguments->len == count || (allows_any && call->arguments->len == 0))
    return TRUE;
  for (guint32 i = 0; i < count; i++)
    params.arguments[i] = norn_program_param_name (program, call->event, i);
  form = norn_play_text (program, &params);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               g_dngettext (GETTEXT_PACKAGE, "%s takes %u argument, not %u.",
                            "%s takes %u arguments, not %u.", count),
               form, count, call->arguments->len);
  return FALSE;
}

NornPlay *
norn_look_up_play (const NornWorld *world, const char *text, gboolean allows_any, GError **error)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);
  g_auto (Call) call = { 0 };
  NornPlay play = { 0 };

  if (!read_call (world, text, &call, error)
      || !check_play (world->program, &call, allows_any, error))
    return NULL;
  play.event = call.event;
  for (guint i = 0; i < call.arguments->len; i++)
    {
      const char *argument = g_ptr_array_index (call.arguments, i);

      if (allows_any && g_str_equal (argument, "?"))
        continue;
      play.arguments[i] =
          read_argument (world, argument, is_open (world->program, call.event, i), error);
      if (play.arguments[i] == NULL)
        return NULL;
      g_ptr_array_add (words, (gpointer) play.arguments[i]);
    }
  return norn_play_copy (world->program, &play);
}

/* The names of those that have begun, in the order of a round. */
static GPtrArray *
list_storylines (const NornWorld *world, guint32 ruleset)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint32 rank = 0; rank < norn_world_count_storylines (world); rank++)
    {
      NornStorylineInfo info = norn_world_storyline (world, norn_world_storyline_at (world, rank));

      if (info.ruleset == ruleset && info.has_begun)
        g_ptr_array_add (names, (gpointer) info.name);
    }
  return names;
}

/* Ends `message` with the storylines that there are. */
static void
report_storylines (GPtrArray *names, const char *message, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, MAX_NAMED_STORYLINES); i++)
    g_string_append_printf (list, "%s“%s”", i > 0 ? ", " : "",
                            (const char *) g_ptr_array_index (names, i));
  if (names->len > MAX_NAMED_STORYLINES)
    g_string_append (list, ", …");
  if (names->len == 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("%s No storyline of that ruleset has begun."), message);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 g_dngettext (GETTEXT_PACKAGE, "%s Its ruleset has %u storyline: %s",
                              "%s Its ruleset has %u storylines: %s", names->len),
                 message, names->len, list->str);
}

/* As Entish writes it, as far as its names are known. */
static char *
spell_binding (const NornWorld *world, GPtrArray *arguments)
{
  GString *binding = g_string_new (NULL);

  for (guint i = 0; i < arguments->len; i++)
    {
      const char *argument = g_ptr_array_index (arguments, i);
      g_autofree char *name = read_argument (world, argument, FALSE, NULL);
      g_autofree char *number = read_number (argument);

      g_string_append (binding, i > 0 ? ", " : "");
      if (name != NULL && (number != NULL || norn_is_bare_constant (name)))
        g_string_append (binding, name);
      else if (name != NULL && *argument != '"' && !is_dice (world, name))
        g_string_append_printf (binding, "\"%s\"", name);
      else
        g_string_append (binding, argument);
    }
  return g_string_free (binding, FALSE);
}

static guint32
find_storyline (const NornWorld *world, guint32 ruleset, GPtrArray *arguments, GError **error)
{
  g_autofree char *binding = spell_binding (world, arguments);
  g_autofree char *quoted = g_strdup_printf ("\"%s\"", binding);
  guint32 storyline = norn_world_find_storyline (world, ruleset, binding);
  g_autoptr (GPtrArray) names = NULL;
  g_autoptr (GError) failure = NULL;
  const char *name;

  if (storyline == NORN_NONE)
    storyline = norn_world_find_storyline (world, ruleset, quoted);
  if (storyline != NORN_NONE)
    return storyline;
  names = list_storylines (world, ruleset);
  name = norn_require_name (names, binding, _ ("There is no storyline for “%s”."), &failure);
  if (name != NULL)
    return norn_world_find_storyline (world, ruleset, name);
  report_storylines (names, failure->message, error);
  return NORN_NONE;
}

static guint32
find_only_storyline (const NornWorld *world, guint32 event, GError **error)
{
  guint32 ruleset = norn_program_event_ruleset (world->program, event);
  g_autoptr (GPtrArray) names = list_storylines (world, ruleset);
  g_autofree char *message = NULL;

  if (names->len == 1)
    return norn_world_find_storyline (world, ruleset, g_ptr_array_index (names, 0));
  message = g_strdup_printf (_ ("“%s” needs its storyline after it, in brackets."),
                             norn_program_event_name (world->program, event));
  report_storylines (names, message, error);
  return NORN_NONE;
}

gboolean
norn_look_up_occurrence (const NornWorld *world, const char *text, NornOccurrence *out_occurrence,
                         GError **error)
{
  g_auto (Call) call = { 0 };
  guint32 ruleset;

  *out_occurrence = (NornOccurrence){ NORN_NONE, NORN_MAIN };
  if (!read_call (world, text, &call, error))
    return FALSE;
  out_occurrence->event = call.event;
  ruleset = norn_program_event_ruleset (world->program, call.event);
  if (ruleset != NORN_MAIN)
    out_occurrence->storyline = call.arguments->len > 0
                                    ? find_storyline (world, ruleset, call.arguments, error)
                                    : find_only_storyline (world, call.event, error);
  return out_occurrence->storyline != NORN_NONE;
}

/* NULL unless a call has an argument that is known for each variable of its event's `each`. */
static char **
read_binding (const NornWorld *world, const Call *call)
{
  const NornProgram *program = world->program;
  guint32 ruleset = norn_program_event_ruleset (program, call->event);
  g_auto (GStrv) binding = g_new0 (char *, call->arguments->len + 1);

  if (ruleset == NORN_MAIN
      || call->arguments->len != norn_range_length (program->rulesets.at[ruleset].variables))
    return NULL;
  for (guint i = 0; i < call->arguments->len; i++)
    if ((binding[i] = read_argument (world, g_ptr_array_index (call->arguments, i), FALSE, NULL))
        == NULL)
      return NULL;
  return g_steal_pointer (&binding);
}

NornStatus
norn_explain_missing_storyline (NornWorld *world, const char *text, NornReason **out_reason)
{
  g_auto (Call) call = { 0 };
  g_auto (GStrv) binding =
      read_call (world, text, &call, NULL) ? read_binding (world, &call) : NULL;

  *out_reason = NULL;
  return binding != NULL ? norn_why_no_storyline (world, call.event, (const char *const *) binding,
                                                  norn_translate, out_reason)
                         : NORN_INVALID;
}

NornPlay *
norn_play_copy (const NornProgram *program, const NornPlay *play)
{
  guint32 count = norn_program_count_params (program, play->event);
  gsize size = sizeof *play;
  NornPlay *copy;
  char *words;

  for (guint32 i = 0; i < count; i++)
    size += play->arguments[i] != NULL ? strlen (play->arguments[i]) + 1 : 0;
  copy = g_malloc0 (size);
  copy->event = play->event;
  words = (char *) (copy + 1);
  for (guint32 i = 0; i < count; i++)
    if (play->arguments[i] != NULL)
      {
        copy->arguments[i] = words;
        words = g_stpcpy (words, play->arguments[i]) + 1;
      }
  return copy;
}

char *
norn_play_text (const NornProgram *program, const NornPlay *play)
{
  gsize size = norn_program_write_play (program, play, NULL, 0) + 1;
  char *text = g_malloc (size);

  norn_program_write_play (program, play, text, size);
  return text;
}

char *
norn_storyline_text (const NornWorld *world, guint32 storyline)
{
  NornStorylineInfo info = norn_world_storyline (world, storyline);

  if (storyline == NORN_MAIN)
    /* Translators: the storyline of all rulesets without “each”. */
    return g_strdup (_ ("Main"));
  for (guint32 ruleset = 1; ruleset < norn_program_count_rulesets (world->program); ruleset++)
    {
      guint32 other = norn_world_find_storyline (world, ruleset, info.name);

      if (other != NORN_NONE && other != storyline && norn_world_storyline (world, other).has_begun)
        return g_strdup_printf ("%s (%s)", info.name,
                                norn_program_ruleset_name (world->program, info.ruleset));
    }
  return g_strdup (info.name);
}

char *
norn_event_text (const NornWorld *world, guint32 storyline, guint32 event)
{
  const char *name = norn_program_event_name (world->program, event);

  return storyline != NORN_MAIN
             ? g_strconcat (name, " (", norn_world_storyline (world, storyline).name, ")", NULL)
             : g_strdup (name);
}

char *
norn_occurrence_text (const NornWorld *world, NornPlace place, guint32 index)
{
  NornOccurrence occurrence = norn_world_occurrence (world, place, index);

  return norn_program_event_trigger (world->program, occurrence.event) == NORN_TRIGGER_PLAYER
             ? g_strdup (norn_world_step_info (world, place).statement)
             : norn_event_text (world, occurrence.storyline, occurrence.event);
}
