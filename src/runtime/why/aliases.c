/* What each language calls a fact. */
#include "runtime/ties/mirror.h"
#include "runtime/why/why.h"

NornAliases
norn_aliases_of_label (const NornWorld *world, NornTerm tag, NornTerm label)
{
  NornAliases aliases = { NORN_NONE, NORN_NONE, NORN_NONE, .quest_fact.relation = NORN_NONE };

  if (tag != NORN_NONE)
    {
      NornOriginal original = norn_term_find_original (world, label != NORN_NONE ? label : tag);

      aliases.tag = original.tag;
      aliases.label = label != NORN_NONE ? original.term : NORN_NONE;
      aliases.bound = norn_storyline_binding (world, original.storyline);
    }
  return aliases;
}

static bool
read_quest_fact (const NornProgram *program, uint32_t relation, NornAliases *fact)
{
  NornRange types = program->questbook.relations.at[relation].fields;

  for (uint32_t i = 0; i < norn_range_length (types); i++)
    {
      NornValue field = i < fact->count ? fact->fields[i] : NORN_UNBOUND;
      uint32_t object = fact->quest_fact.objects[i] = norn_program_object (program, field);

      if (field != NORN_UNBOUND
          && (object == NORN_NONE
              || !norn_object_has_type (&program->questbook, object,
                                        program->questbook.indices.at[types.start + i])))
        return false;
    }
  return fact->count <= norn_range_length (types);
}

/* It belongs to the shortest binding that leaves no field after the label. */
static void
read_label (const NornWorld *world, const NornTie *tie, NornAliases *fact)
{
  uint32_t length = norn_max (fact->count, 1) - 1;

  while (length <= NORN_MAX_BINDING && !norn_tie_has_binding (tie, length))
    length++;
  fact->tag = tie->tag;
  if (length > NORN_MAX_BINDING)
    return;
  fact->bound = (NornBound){ fact->fields, length };
  fact->label = length < fact->count && fact->fields[length] != NORN_UNBOUND
                    ? norn_mirror_look_up_label (world, tie->tag, fact->fields[length])
                    : tie->tag;
}

NornAliases
norn_aliases_of_fact (const NornWorld *world, NornValue name, const NornValue *fields,
                      uint32_t count)
{
  const NornTies *ties = &world->program->ties;
  const NornTie *tie = norn_ties_find (ties, &ties->by_name, name >> 2);
  NornAliases aliases = { NORN_NONE, NORN_NONE, norn_relations_find (&world->rules.relations, name),
                          fields,    count,     .quest_fact.relation = NORN_NONE };

  if (tie != NULL && tie->tag != NORN_NONE)
    read_label (world, tie, &aliases);
  if (tie != NULL && tie->quest_relation != NORN_NONE
      && read_quest_fact (world->program, tie->quest_relation, &aliases))
    aliases.quest_fact.relation = tie->quest_relation;
  return aliases;
}
