/* What the standing of a ruled quest depends on among the facts of the rules.
 *
 * A *watch* is a set of patterns: all that a survey read from the world. Until a fact that matches
 * one is stated or withdrawn, or comes or goes, that survey would find the same again. Watches are
 * kept for good, like plans, so a standing only names its own. 0 is the empty watch.
 */
#pragma once

#include "runtime/rules/rules.h"

/* Appends a pattern of a relation's facts, or of those of its rolls, to a list of words. */
bool norn_watch_write (const NornAllocator *allocator, NornIndices *patterns, uint32_t relation,
                       bool is_roll, const NornValue *fields, uint32_t count);
/* A quest's watch of all that is in a list of words, which may be NULL, and in two of its watches.
 * NORN_NONE means no memory. */
uint32_t norn_watch_join (NornWorld *world, uint32_t quest, const NornIndices *patterns,
                          uint32_t one, uint32_t other);

typedef void (*NornPatternVisitor) (void *data, uint32_t relation, bool is_roll,
                                    const NornValue *fields, uint32_t count);
void norn_watch_visit_patterns (const NornWorld *world, uint32_t watch, NornPatternVisitor visit,
                                void *data);

/* Visits the quests whose present watch an act touches, some more than once, until `visit` returns
 * false. Returns false if it did. */
typedef bool (*NornWatcherVisitor) (void *data, uint32_t quest);
bool norn_watches_visit (const NornWorld *world, const NornAct *act, NornWatcherVisitor visit,
                         void *data);
/* Whether it touches that of one quest; by any change, or by a roll. */
bool norn_watch_is_touched (const NornWorld *world, uint32_t quest, const NornAct *act,
                            bool only_rolls);
