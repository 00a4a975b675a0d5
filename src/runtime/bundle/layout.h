/* What a bundle stores: a program as the compiler states it, before sealing. So a later release
 * can index and wire it in any way that it likes. docs/formats.md has the bytes.
 *
 * Most of a program is arrays of structs, each of which is a *section*. A section is described
 * once, by its columns, for the writer and the loader alike. A column says what its numbers refer
 * to, so no index or range that is loaded lies outside its array. What else must hold is in
 * check.h.
 */
#pragma once

#include "runtime/program.h"
#include "runtime/wire.h"

#define NORN_BUNDLE_FORMAT ((NornFileFormat){ "NornBndl", 1 })
#define NORN_MAX_COLUMNS 32

/* Each of these sections is followed by the next in the file. */
typedef enum
{
  NORN_SECTION_RENAMED,
  NORN_SECTION_SPELLINGS,
  NORN_SECTION_RULESETS,
  NORN_SECTION_EVENTS,
  NORN_SECTION_TESTS,
  NORN_SECTION_INFLUENCES,
  NORN_SECTION_EFFECTS,
  NORN_SECTION_STARTING_STATE,
  NORN_SECTION_OUTCOMES,
  NORN_SECTION_DOINGS,
  NORN_SECTION_VARIABLES,
  NORN_SECTION_PARAMS,
  NORN_SECTION_ROLLS,

  NORN_SECTION_RELATIONS,
  NORN_SECTION_NODES,
  NORN_SECTION_PARTS,
  NORN_SECTION_WAYS,
  NORN_SECTION_AGGREGATES,
  NORN_SECTION_STATEMENTS,
  NORN_SECTION_PHRASE_NODES,
  NORN_SECTION_PHRASE_PARTS,
  NORN_SECTION_PHRASE_WAYS,
  NORN_SECTION_PHRASE_AGGREGATES,
  NORN_SECTION_PHRASES,
  NORN_SECTION_TIES,
  NORN_SECTION_CLAUSES,

  NORN_SECTION_REALMS,
  NORN_SECTION_TYPES,
  NORN_SECTION_OBJECTS,
  NORN_SECTION_QUEST_RELATIONS,
  NORN_SECTION_ACTIONS,
  NORN_SECTION_QUESTS,
  NORN_SECTION_PARAMETERS,
  NORN_SECTION_ATOMS,
  NORN_SECTION_COMMANDS,
  NORN_SECTION_GOALS,
  NORN_SECTION_INITS,
  NORN_SECTION_QUEST_INDICES,

  NORN_SECTION_STORY_NODES,
  NORN_SECTION_STORY_RULES,
  NORN_SECTION_TEXTS,
  NORN_SECTION_STORY_SYMBOLS,
  NORN_SECTION_CONDITIONS,
  NORN_SECTION_STORY_VARIABLES,
  NORN_SECTION_STORY_PARAMETERS,
  NORN_SECTION_ORIGINS,
  NORN_SECTION_TRANSLATIONS,
  NORN_N_SECTIONS,

  /* Columns refer to these too, which are stored in ways of their own. */
  NORN_SECTION_SYMBOLS = NORN_N_SECTIONS,
  NORN_SECTION_TERMS,
  NORN_SECTION_WORDS,
  NORN_SECTION_FILES,
  NORN_N_COUNTS
} NornSectionName;

typedef enum
{
  NORN_COLUMN_NUMBER,   /* `bound` is the most that it may be */
  NORN_COLUMN_OFFSET,   /* a byte of a source. `bound` is where its span's `file` is in the row */
  NORN_COLUMN_INDEX,    /* for these four, `bound` is a section */
  NORN_COLUMN_OPTIONAL, /* an index, or NORN_NONE */
  NORN_COLUMN_PLUS_ONE, /* an index plus one, or 0 */
  NORN_COLUMN_RANGE,
  NORN_COLUMN_VALUE, /* a pooled one is stored by its place among those */
  NORN_COLUMN_NAME,  /* a value that is a name */
  NORN_COLUMN_WEIGHT,
} NornColumnKind;

typedef struct
{
  uint8_t kind, size;
  uint16_t offset;
  uint32_t bound;
} NornColumn;

typedef struct
{
  const NornColumn *columns;
  uint16_t count, row_size;
  uint32_t array; /* where it is in a NornProgram */
} NornBundleSection;

/* An array of any type, as memory.c sees it. */
typedef NORN_ARRAY (char) NornAnyArray;

NornBundleSection norn_bundle_section (NornSectionName name);
/* The arrays that hang from a row: a tongue's texts in one role, and an init's objects. */
NornBundleSection norn_bundle_tongue_texts (void);
NornBundleSection norn_bundle_init_objects (void);

/* The kinds of pooled values, as they are stored. */
typedef enum
{
  NORN_STORED_NUMBER,
  NORN_STORED_QUOTE,
  NORN_STORED_THROW,
  NORN_STORED_SUM,
  NORN_STORED_APPLY,
} NornStoredKind;

/* A difference, as a number that is small if that is near 0. */
static inline uint32_t
norn_fold_sign (uint32_t difference)
{
  return difference << 1 ^ (0U - (difference >> 31));
}

static inline uint32_t
norn_unfold_sign (uint32_t number)
{
  return number >> 1 ^ (0U - (number & 1));
}
