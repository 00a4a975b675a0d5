#include "compiler/quests/lookup.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/build.h"
#include "compiler/language.h"
#include "compiler/lookup.h"
#include "compiler/names.h"

/* `[world] Name(a, b)`, taken apart. */
typedef struct
{
  const NornProgram *program;
  guint32 realm; /* NORN_NONE for any */
  char *name;
  char **arguments; /* NULL without brackets */
} Call;

static void
call_clear (Call *call)
{
  g_free (call->name);
  g_strfreev (call->arguments);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Call, call_clear)

static const char *
text_of (const NornProgram *program, NornSymbol symbol)
{
  return norn_catalog_text (&program->catalog, symbol);
}

static gboolean
find_realm (Call *call, const char *name, GError **error)
{
  const NornIndices *realms = &call->program->questbook.realms;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  const char *found;

  for (guint i = 0; i < realms->count; i++)
    g_ptr_array_add (names, (gpointer) text_of (call->program, realms->at[i]));
  found = norn_require_name (names, name, _ ("There is no world named “%s”."), error);
  return found != NULL && g_ptr_array_find (names, found, &call->realm);
}

static gboolean
read_call (const NornProgram *program, const char *text, Call *call, GError **error)
{
  g_autofree char *normal = norn_name_normalize (text, -1);
  g_auto (GStrv) parts = g_regex_split_simple (
      "^\\s*(?:\\[\\s*(.*?)\\s*\\])?\\s*([^(]*?)\\s*(?:(\\()\\s*(.*?)[\\s,]*\\)[\\s.]*)?$", normal,
      G_REGEX_DOTALL, 0);
  guint count = g_strv_length (parts);

  *call = (Call){ program, NORN_NONE };
  if (count < 3)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("“%s” cannot be read. Write a name and then its objects, as in Walk(a, b)."),
                   normal);
      return FALSE;
    }
  call->name = g_strdup (parts[2]);
  if (count > 4 && *parts[3] == '(')
    call->arguments = g_strsplit (parts[4], ",", -1);
  return *parts[1] == '\0' || find_realm (call, parts[1], error);
}

static guint32
find (const Call *call, NornDeclaredKind kind, const char *name, GError **error)
{
  static const char *const unknown[] = {
    [NORN_DECLARED_OBJECT] = N_ ("There is no object named “%s”."),
    [NORN_DECLARED_RELATION] = N_ ("There is no relation named “%s”."),
    [NORN_DECLARED_ACTION] = N_ ("There is no action named “%s”."),
    [NORN_DECLARED_QUEST] = N_ ("There is no quest named “%s”."),
  };
  const NornCatalog *catalog = &call->program->catalog;
  const NornQuestbook *book = &call->program->questbook;
  guint32 exact =
      norn_questbook_find (book, kind, call->realm, norn_catalog_find_symbol (catalog, name));
  g_autoptr (GPtrArray) names = NULL;

  if (exact != NORN_NONE)
    return exact;
  names = g_ptr_array_new ();
  for (NornSymbol symbol = 0; symbol < book->by_name.count; symbol++)
    if (norn_questbook_find (book, kind, call->realm, symbol) != NORN_NONE)
      g_ptr_array_add (names, (gpointer) norn_catalog_text (catalog, symbol));
  name = norn_require_name (names, name, _ (unknown[kind]), error);
  return name != NULL ? norn_questbook_find (book, kind, call->realm,
                                             norn_catalog_find_symbol (catalog, name))
                      : NORN_NONE;
}

static gboolean
find_objects (Call *call, const NornDeclaration *declared, guint arity, guint32 *out_objects,
              GError **error)
{
  guint count = call->arguments != NULL ? g_strv_length (call->arguments) : 0;

  call->realm = declared->realm;
  if (count != arity)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   g_dngettext (GETTEXT_PACKAGE, "%s takes %u object, not %u.",
                                "%s takes %u objects, not %u.", arity),
                   text_of (call->program, declared->name), arity, count);
      return FALSE;
    }
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GError) unknown = NULL;

      out_objects[i] = find (call, NORN_DECLARED_OBJECT, g_strstrip (call->arguments[i]), &unknown);
      if (unknown != NULL)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, unknown->message);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
check_type (const NornProgram *program, const NornDeclaration *taker, guint32 object, guint32 type,
            GError **error)
{
  const NornQuestbook *book = &program->questbook;

  if (norn_object_has_type (book, object, type))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("“%s” is not of the type %s, which %s needs there."),
               text_of (program, book->objects.at[object].declared.name),
               text_of (program, book->types.at[type].name), text_of (program, taker->name));
  return FALSE;
}

guint32
norn_look_up_quest (const NornProgram *program, const char *text, GError **error)
{
  g_auto (Call) call = { 0 };

  if (!read_call (program, text, &call, error))
    return NORN_NONE;
  return find (&call, NORN_DECLARED_QUEST, call.arguments != NULL ? text : call.name, error);
}

gboolean
norn_look_up_move (const NornProgram *program, const char *text, NornMove *out_move, GError **error)
{
  const NornQuestbook *book = &program->questbook;
  g_auto (Call) call = { 0 };
  const NornAction *action;

  if (norn_program_read_move (program, text, out_move))
    return TRUE;
  *out_move = (NornMove){ NORN_NONE };
  if (read_call (program, text, &call, error))
    out_move->action = find (&call, NORN_DECLARED_ACTION, call.name, error);
  if (out_move->action == NORN_NONE)
    return FALSE;
  action = &book->actions.at[out_move->action];
  if (!find_objects (&call, &action->declared, norn_range_length (action->parameters),
                     out_move->objects, error))
    return FALSE;
  for (guint i = 0; i < norn_range_length (action->parameters); i++)
    for (NornRange types = book->parameters.at[action->parameters.start + i].types;
         types.start < types.end; types.start++)
      if (!check_type (program, &action->declared, out_move->objects[i],
                       book->indices.at[types.start], error))
        return FALSE;
  return TRUE;
}

gboolean
norn_look_up_quest_fact (const NornProgram *program, const char *text, NornQuestFact *out_fact,
                         GError **error)
{
  const NornQuestbook *book = &program->questbook;
  g_auto (Call) call = { 0 };
  const NornQuestRelation *relation;

  *out_fact = (NornQuestFact){ NORN_NONE };
  if (read_call (program, text, &call, error))
    out_fact->relation = find (&call, NORN_DECLARED_RELATION, call.name, error);
  if (out_fact->relation == NORN_NONE)
    return FALSE;
  relation = &book->relations.at[out_fact->relation];
  if (!find_objects (&call, &relation->declared, norn_range_length (relation->fields),
                     out_fact->objects, error))
    return FALSE;
  for (guint i = 0; i < norn_range_length (relation->fields); i++)
    if (!check_type (program, &relation->declared, out_fact->objects[i],
                     book->indices.at[relation->fields.start + i], error))
      return FALSE;
  return TRUE;
}

gboolean
norn_look_up_quest_subject (const NornProgram *program, const char *text,
                            NornQuestSubject *out_subject, GError **error)
{
  g_autoptr (GError) no_quest = NULL, no_move = NULL, no_fact = NULL;
  GError **told = strchr (text, '(') != NULL ? &no_move : &no_quest;

  *out_subject =
      (NornQuestSubject){ NORN_DECLARED_QUEST, norn_look_up_quest (program, text, &no_quest) };
  if (no_quest == NULL)
    return TRUE;
  out_subject->kind = NORN_DECLARED_ACTION;
  if (norn_look_up_move (program, text, &out_subject->move, &no_move))
    return TRUE;
  out_subject->kind = NORN_DECLARED_RELATION;
  if (norn_look_up_quest_fact (program, text, &out_subject->fact, &no_fact))
    return TRUE;

  if (out_subject->move.action != NORN_NONE)
    told = &no_move;
  else if (out_subject->fact.relation != NORN_NONE)
    told = &no_fact;
  g_propagate_error (error, g_steal_pointer (told));
  return FALSE;
}

NornStatus
norn_why_quest_subject (const NornWorld *world, const NornQuestSubject *subject, gint64 budget,
                        NornReason **out_reason)
{
  if (subject->kind == NORN_DECLARED_QUEST)
    return norn_why_quest (world, subject->quest, budget, norn_translate, out_reason);
  if (subject->kind == NORN_DECLARED_ACTION)
    return norn_why_move (world, &subject->move, norn_translate, out_reason);
  return norn_why_quest_fact (world, &subject->fact, norn_translate, out_reason);
}

char *
norn_describe_refusal (const NornWorld *world, const NornMove *move)
{
  NornReason *reason;
  char *text;

  norn_need_memory (norn_why_move (world, move, norn_translate, &reason) == NORN_OK);
  text = g_strjoin (": ", reason->text, reason->holds ? NULL : reason->first_child->text, NULL);
  norn_reason_free (world, reason);
  return text;
}

char *
norn_move_text (const NornProgram *program, const NornMove *move)
{
  gsize size = norn_program_write_move (program, move, NULL, 0) + 1;
  char *text = g_malloc (size);

  norn_program_write_move (program, move, text, size);
  return text;
}

char *
norn_quest_fact_text (const NornProgram *program, const NornQuestFact *fact)
{
  gsize size = norn_program_write_quest_fact (program, fact, NULL, 0) + 1;
  char *text = g_malloc (size);

  norn_program_write_quest_fact (program, fact, text, size);
  return text;
}

char *
norn_quest_text (const NornProgram *program, guint32 quest)
{
  const NornQuestbook *book = &program->questbook;
  guint32 realm = book->quests.at[quest].declared.realm;
  const char *name = norn_program_quest_name (program, quest);

  return realm > 0 ? g_strdup_printf ("[%s] %s", text_of (program, book->realms.at[realm]), name)
                   : g_strdup (name);
}

const char *
norn_quest_status_key (NornQuestStatus status)
{
  static const char *const keys[] = {
    [NORN_QUEST_INACTIVE] = N_ ("inactive"), [NORN_QUEST_REACHABLE] = N_ ("reachable"),
    [NORN_QUEST_DONE] = N_ ("done"),         [NORN_QUEST_UNREACHABLE] = N_ ("unreachable"),
    [NORN_QUEST_UNKNOWN] = N_ ("unknown"),
  };

  return keys[status];
}

const char *
norn_quest_status_text (NornQuestStatus status)
{
  return _ (norn_quest_status_key (status));
}

const char *
norn_grounds_text (NornGrounds grounds)
{
  static const char *const texts[] = {
    [NORN_GROUNDS_COMMAND] = N_ ("set by a status line"),
    [NORN_GROUNDS_WAITING] = N_ ("not yet planned"),
    [NORN_GROUNDS_SEARCH_LIMIT] = N_ ("past its searchLimit"),
    [NORN_GROUNDS_SPACE_LIMIT] = N_ ("past its spaceLimit"),
    [NORN_GROUNDS_TOO_LARGE] = N_ ("too many possible moves"),
    [NORN_GROUNDS_STOPPED] = N_ ("stopped"),
  };

  return texts[grounds] != NULL ? _ (texts[grounds]) : NULL;
}

GArray *
norn_list_init_actions (const NornProgram *program)
{
  GArray *actions = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 action = 0; action < program->questbook.actions.count; action++)
    if (norn_action_could_start (program, action))
      g_array_append_val (actions, action);
  return actions;
}
