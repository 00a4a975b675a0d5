/* Making a sorted list of facts. */
#pragma once

#include "runtime/rules/cursor.h"
#include "runtime/rules/print.h"
#include "runtime/rules/rules.h"

/* The facts of one relation. Each is `width` values and then its flags, above which a rolled one
 * may have where its `dice` end. */
typedef struct
{
  NornValue name;
  uint32_t relation, width;
  uint32_t first; /* the index of its first fact, once the list is sorted */
  NornIndices words;
  bool is_past; /* the first of each one's values is a time at which it held */
} NornSection;

struct NornFacts
{
  NornPrinter printer;
  NORN_ARRAY (NornSection) sections;
  NornRows by_relation; /* numbered as the sections are, until those are sorted */
  NornRows results;     /* a variable's name and its value */
  NornIndices result_order;
  NornIndices dice; /* the fields of the facts that rolled ones stand in for */
  uint32_t count;
  bool matched, failed;
};

/* NULL means no memory; the others accept that. */
NornFacts *norn_facts_new (const NornRules *rules);
void norn_facts_add (NornFacts *facts, const NornRules *rules, uint32_t relation,
                     const NornValue *fields, uint32_t count, uint32_t flags);
/* A row that a relation shows. */
void norn_facts_add_row (NornFacts *facts, const NornRules *rules, uint32_t relation, uint32_t row);
/* `fields` has the relation's width. */
void norn_facts_add_past (NornFacts *facts, const NornRules *rules, uint32_t relation,
                          NornValue time, const NornValue *fields);
void norn_facts_add_result (NornFacts *facts, NornValue name, NornValue value);
/* Sorts the list and hands it over; or frees it, if `status` is a failure or memory has run out. */
NornStatus norn_facts_finish (NornFacts *facts, NornStatus status, NornFacts **out_facts);
/* Keeps only the first of a sorted list. */
void norn_facts_cut (NornFacts *facts, uint32_t count);

/* The rows of a relation's rolls that give a fact; or, with `of_dice`, that are of facts which
 * match a pattern. `room` is for the cursor's use. */
NornCursor norn_rules_open_rolls (const NornRules *rules, uint32_t relation,
                                  const NornValue *fields, uint32_t count, bool of_dice,
                                  NornValue room[2 * NORN_MAX_FIELDS]);
/* The first row that gives a fact, or NORN_NONE. */
uint32_t norn_rules_find_roll (const NornRules *rules, uint32_t relation, const NornValue *fields);
/* NORN_FLAG_STATED and NORN_FLAG_ROLL, for a fact that holds. */
uint32_t norn_rules_describe (const NornRules *rules, uint32_t relation, const NornValue *fields);

static inline uint32_t
norn_section_count (const NornSection *section)
{
  return section->words.count / (section->width + 1);
}

static inline const NornValue *
norn_section_at (const NornSection *section, uint32_t index)
{
  return section->words.at + (size_t) index * (section->width + 1);
}
