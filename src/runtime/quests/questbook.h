/* The quests of a program, with their types, objects, relations and actions.
 *
 * Each world of a script is a *realm*. Realms share one numbering and one store, but no names or
 * facts. Relation lists and action groups have been spelt out by the compiler.
 *
 * Each statement that a quest assumes is a *wait*: an action without parameters, which adds the
 * statement where it does not hold. Waits come after the written actions, and no name finds them.
 */
#pragma once

#include "runtime/catalog.h"

/* Set in an argument that is the number of a parameter, not of an object. */
#define NORN_PARAMETER 0x80000000U

#define NORN_WAIT_NAME "Await"

typedef enum
{
  NORN_DECLARED_TYPE,
  NORN_DECLARED_OBJECT,
  NORN_DECLARED_RELATION,
  NORN_DECLARED_ACTION,
  NORN_DECLARED_QUEST,
} NornDeclaredKind;

typedef struct
{
  NornSymbol name;
  uint32_t realm;
  NornSpan span; /* of the name */
} NornDeclaration;

typedef struct
{
  NornDeclaration declared;
  NornRange types; /* in `indices`: all that it has, inherited ones too, in ascending order */
} NornObject;

typedef struct
{
  NornDeclaration declared;
  NornRange fields; /* in `indices`: their types */
  NornTerm term;    /* set by sealing. A fact's fields in the catalog are its objects' names */
} NornQuestRelation;

typedef struct
{
  NornSymbol name;
  NornRange types; /* in `indices`: an object needs them all */
} NornParameter;

typedef struct
{
  uint32_t relation;
  uint32_t arguments; /* where they start in `indices` */
  bool is_negated;    /* only in a condition */
  NornSpan span;
} NornAtom;

typedef struct
{
  uint32_t quest;
  NornQuestStatus status; /* NORN_QUEST_UNKNOWN for ACTIVE */
  uint32_t goal;
  uint32_t parent, parent_goal; /* NORN_NONE and 0 without PARENT */
  NornSpan span;
} NornStatusCommand;

typedef struct
{
  NornDeclaration declared;
  bool is_abstract; /* N/A, or a wait */
  NornRange parameters, commands;
  NornRange pre, rem, add; /* in `atoms` */
  bool is_wait;
} NornAction;

typedef struct
{
  NornRange atoms;
  NornSpan span;
} NornQuestGoal;

typedef struct
{
  NornDeclaration declared;
  bool is_main, reopens;
  NornRange preconditions;      /* in `atoms` */
  NornRange goals;              /* at least one */
  NornRange actions, subquests; /* in `indices`, as listed, each once */
  NornRange objects;            /* in `indices`, in ascending order */
  uint32_t max_expanded, max_stored;
  NornRange waits; /* in `actions`, and not among those above */

  /* Set by sealing the program: see foresight/sway.h. */
  NornRange derives; /* relations, in `indices`, in ascending order */
  bool is_ruled;
} NornQuest;

typedef struct
{
  NornMove move;
  NornSpan span;
} NornInit;

typedef struct
{
  NornDeclaredKind kind;
  uint32_t index, realm;
  uint32_t next; /* of the same name, plus one */
} NornNamesake;

/* Ranges of `indices`. */
typedef NORN_ARRAY (NornRange) NornRanges;

typedef struct
{
  NORN_ARRAY (NornObject) objects;
  NORN_ARRAY (NornQuestRelation) relations;
  NORN_ARRAY (NornAction) actions;
  NORN_ARRAY (NornQuest) quests; /* in the order of their declaration */
  NornIndices indices;
  NORN_ARRAY (NornAtom) atoms;
  NORN_ARRAY (NornParameter) parameters;
  NORN_ARRAY (NornStatusCommand) commands;
  NORN_ARRAY (NornQuestGoal) goals;
  NORN_ARRAY (NornInit) inits; /* the script's; without a script, a parameterless `Init` */
  NornIndices realms; /* their names; "" without a script. Empty if there is no quest file */
  NORN_ARRAY (NornDeclaration) types;

  /* Set by sealing. */
  NornIndices by_name; /* by symbol: its first namesake, plus one. It may stop short */
  NORN_ARRAY (NornNamesake) namesakes;
  NornTerm first_term; /* of the relations, whose terms follow one another */
  NornRanges readers;  /* by relation: the quests that a change to it may touch, ascending */
  NornRanges watchers; /* by object: the same for a fact about it */
  NornRanges reads;    /* by quest: the relations that it is a reader of */
  NornRanges parents;  /* by quest: those that list it */
} NornQuestbook;

bool norn_questbook_seal (const NornAllocator *allocator, NornQuestbook *book,
                          NornCatalog *catalog);
void norn_questbook_free (const NornAllocator *allocator, NornQuestbook *book);

/* NORN_NONE if there is none. A `realm` of NORN_NONE means the first that has one. */
uint32_t norn_questbook_find (const NornQuestbook *book, NornDeclaredKind kind, uint32_t realm,
                              NornSymbol name);

/* These need no sealing. */
bool norn_object_has_type (const NornQuestbook *book, uint32_t object, uint32_t type);
bool norn_parameter_accepts (const NornQuestbook *book, const NornParameter *parameter,
                             uint32_t object);
bool norn_move_is_well_typed (const NornQuestbook *book, const NornMove *move);
bool norn_quest_lists_object (const NornQuestbook *book, const NornQuest *quest, uint32_t object);

/* Visits a fact with each of the quest's objects that fits, in each of some fields, until `visit`
 * returns false. `fields` has a bit for each. */
typedef bool (*NornFactVisitor) (void *data, const NornQuestFact *fact);
bool norn_quest_visit_facts (const NornQuestbook *book, const NornQuest *quest, NornQuestFact *fact,
                             uint32_t fields, NornFactVisitor visit, void *data);

/* Gives `move` the objects that make one of its action's atoms this fact, whose NORN_NONE matches
 * anything. `bound` has a bit for each parameter that has its object. */
bool norn_atom_match (const NornQuestbook *book, const NornAtom *atom, const NornQuestFact *fact,
                      NornMove *move, uint64_t *bound);

/* For a range of `indices` in ascending order. */
static inline bool
norn_questbook_lists (const NornQuestbook *book, NornRange range, uint32_t index)
{
  return norn_ascending_has (book->indices.at, range, index);
}

/* Whether a quest's actions can make facts of a relation come or go through rules, or be kept from
 * doing so. */
static inline bool
norn_quest_derives (const NornQuestbook *book, const NornQuest *quest, uint32_t relation)
{
  return norn_questbook_lists (book, quest->derives, relation);
}

static inline uint32_t
norn_relation_arity (const NornQuestbook *book, uint32_t relation)
{
  return norn_range_length (book->relations.at[relation].fields);
}

static inline uint32_t
norn_action_arity (const NornQuestbook *book, uint32_t action)
{
  return norn_range_length (book->actions.at[action].parameters);
}

/* Whether it is N/A, and so stands for a subquest. */
static inline bool
norn_action_delegates (const NornAction *action)
{
  return action->is_abstract && !action->is_wait;
}

static inline NornMove
norn_move_unbound (uint32_t action)
{
  NornMove move = { action };

  for (uint32_t i = 0; i < NORN_MAX_PARAMETERS; i++)
    move.objects[i] = NORN_NONE;
  return move;
}

/* `objects` are those of a move, and may be NULL for an atom without parameters. */
static inline void
norn_atom_bind (const NornQuestbook *book, const NornAtom *atom, const uint32_t *objects,
                NornQuestFact *out_fact)
{
  out_fact->relation = atom->relation;
  for (uint32_t i = 0; i < norn_relation_arity (book, atom->relation); i++)
    {
      uint32_t argument = book->indices.at[atom->arguments + i];

      out_fact->objects[i] = objects != NULL && (argument & NORN_PARAMETER)
                                 ? objects[argument & ~NORN_PARAMETER]
                                 : argument;
    }
}
