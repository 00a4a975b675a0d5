/* What each field of a rule's form promises, done to a tree. */
#pragma once

#include "app/forms/rules/rule-form.h"
#include "tree.h"

typedef struct
{
  const char *typed;
  const char *name;     /* that it is as a value or a cell; or NULL */
  const char *value;    /* else that, in Entish; or NULL if it is refused */
  const char *relation; /* that it names; or NULL if it is refused */
} Typing;

const Typing *choose_typing (GRand *random);
/* NULL if it is refused. */
Tree *typing_as_value (const Typing *typing);

/* Changes one of a file's statements. `typing` is NULL for an offer. `found` is what the file has
 * become, and only tells what the form is free to choose. */
void intend (Tree *file, guint statement, const NornField *field, const char *value,
             const Typing *typing, const Tree *found);
