/* Quests, moves and facts by name, as a quest file writes them. */
#include <string.h>

#include "runtime/quests/facts.h"

typedef struct
{
  const NornProgram *program;
  char *text;
  size_t size, length;
} Output;

static void
put (Output *out, const char *text)
{
  for (; *text != '\0'; text++, out->length++)
    if (out->length + 1 < out->size)
      out->text[out->length] = *text;
}

static size_t
write_call (Output out, const NornDeclaration *declared, const uint32_t *objects, uint32_t count,
            bool is_awaited)
{
  const NornCatalog *catalog = &out.program->catalog;
  const NornQuestbook *book = &out.program->questbook;

  if (declared->realm > 0)
    {
      put (&out, "[");
      put (&out, norn_catalog_text (catalog, book->realms.at[declared->realm]));
      put (&out, "] ");
    }
  put (&out, is_awaited ? NORN_WAIT_NAME "(" : "");
  put (&out, norn_catalog_text (catalog, declared->name));
  put (&out, "(");
  for (uint32_t i = 0; i < count; i++)
    {
      put (&out, i > 0 ? ", " : "");
      put (&out, objects[i] != NORN_NONE
                     ? norn_catalog_text (catalog, book->objects.at[objects[i]].declared.name)
                     : "?");
    }
  put (&out, is_awaited ? "))" : ")");
  if (out.size > 0)
    out.text[out.length < out.size ? out.length : out.size - 1] = '\0';
  return out.length;
}

static size_t
write_fact (Output out, const NornQuestFact *fact, bool is_awaited)
{
  const NornQuestbook *book = &out.program->questbook;

  return write_call (out, &book->relations.at[fact->relation].declared, fact->objects,
                     norn_relation_arity (book, fact->relation), is_awaited);
}

bool
norn_program_move_awaits (const NornProgram *program, const NornMove *move, NornQuestFact *out_fact)
{
  const NornQuestbook *book = &program->questbook;

  if (move->action >= book->actions.count || !book->actions.at[move->action].is_wait)
    return false;
  if (out_fact != NULL)
    norn_atom_bind (book, &book->atoms.at[book->actions.at[move->action].add.start], NULL,
                    out_fact);
  return true;
}

size_t
norn_program_write_move (const NornProgram *program, const NornMove *move, char *text, size_t size)
{
  const NornQuestbook *book = &program->questbook;
  NornQuestFact awaited;

  if (norn_program_move_awaits (program, move, &awaited))
    return write_fact ((Output){ program, text, size }, &awaited, true);
  return write_call ((Output){ program, text, size }, &book->actions.at[move->action].declared,
                     move->objects, norn_action_arity (book, move->action), false);
}

size_t
norn_program_write_quest_fact (const NornProgram *program, const NornQuestFact *fact, char *text,
                               size_t size)
{
  return write_fact ((Output){ program, text, size }, fact, false);
}

static bool
skip (const char **text, char mark)
{
  *text += strspn (*text, " \t");
  if (**text != mark)
    return false;
  *text += mark != '\0';
  return true;
}

static NornSymbol
read_name (const NornProgram *program, const char **text)
{
  const char *start = *text + strspn (*text, " \t");

  *text = start + strcspn (start, " \t,()[]");
  return norn_catalog_find_text (&program->catalog, start, (size_t) (*text - start));
}

/* One past the last realm if it names none. */
static uint32_t
read_realm (const NornProgram *program, const char **text)
{
  const NornIndices *realms = &program->questbook.realms;
  uint32_t realm = 0;
  NornSymbol name;

  if (!skip (text, '['))
    return 0;
  name = read_name (program, text);
  while (realm < realms->count && realms->at[realm] != name)
    realm++;
  return skip (text, ']') ? realm : realms->count;
}

static bool
read_objects (const NornProgram *program, const char **text, uint32_t realm, uint32_t count,
              uint32_t *out_objects)
{
  if (!skip (text, '('))
    return false;
  for (uint32_t i = 0; i < count; i++)
    {
      if (i > 0 && !skip (text, ','))
        return false;
      out_objects[i] = norn_questbook_find (&program->questbook, NORN_DECLARED_OBJECT, realm,
                                            read_name (program, text));
    }
  return skip (text, ')');
}

/* The first wait for the fact, of whichever quest. */
static bool
read_wait (const NornProgram *program, const char *text, uint32_t realm, NornMove *out_move)
{
  const NornQuestbook *book = &program->questbook;
  NornSymbol name = read_name (program, &text);
  NornQuestFact fact, awaited;

  if (!skip (&text, '('))
    return false;
  fact.relation =
      norn_questbook_find (book, NORN_DECLARED_RELATION, realm, read_name (program, &text));
  if (fact.relation == NORN_NONE
      || !read_objects (program, &text, realm, norn_relation_arity (book, fact.relation),
                        fact.objects)
      || !skip (&text, ')') || !skip (&text, '\0'))
    return false;
  for (*out_move = (NornMove){ 0 }; out_move->action < book->actions.count; out_move->action++)
    if (norn_program_move_awaits (program, out_move, &awaited)
        && book->actions.at[out_move->action].declared.name == name
        && norn_quest_facts_equal (book, &awaited, &fact))
      return true;
  return false;
}

bool
norn_program_read_move (const NornProgram *program, const char *text, NornMove *out_move)
{
  const NornQuestbook *book = &program->questbook;
  uint32_t realm = read_realm (program, &text);

  if (NORN_FOR_TOOLS && read_wait (program, text, realm, out_move))
    return true;
  *out_move = (NornMove){ norn_questbook_find (book, NORN_DECLARED_ACTION, realm,
                                               read_name (program, &text)) };
  return out_move->action != NORN_NONE
         && read_objects (program, &text, realm, norn_action_arity (book, out_move->action),
                          out_move->objects)
         && skip (&text, '\0') && norn_move_is_well_typed (book, out_move);
}

uint32_t
norn_program_count_quests (const NornProgram *program)
{
  return program->questbook.quests.count;
}

const char *
norn_program_quest_name (const NornProgram *program, uint32_t quest)
{
  return norn_catalog_text (&program->catalog, program->questbook.quests.at[quest].declared.name);
}

uint32_t
norn_program_find_quest (const NornProgram *program, const char *name)
{
  return norn_questbook_find (&program->questbook, NORN_DECLARED_QUEST, NORN_NONE,
                              norn_catalog_find_symbol (&program->catalog, name));
}
