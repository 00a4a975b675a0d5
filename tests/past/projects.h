/* Random projects whose rules read `Was` in each form. */
#pragma once

#include "compiler/compilation.h"

#define PAST_SUBJECTS 13

typedef struct
{
  const char *name, *fields;
} PastSubject;

typedef struct
{
  gboolean has_clock, is_kept[PAST_SUBJECTS];
} PastProject;

extern const PastSubject past_subjects[PAST_SUBJECTS];
/* Steps for test_play(), up to a NULL. Some are refused, one as a fault of the rules. A longer fact
 * makes the net anew. */
extern const char *const past_edits[];

NornCompilation *past_project_compile (GRand *rand, PastProject *out_project);
