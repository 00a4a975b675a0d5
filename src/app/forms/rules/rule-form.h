/* The forms of Entish: a statement as sentences of picks, or a file's rules and tables. */
#pragma once

#include "app/forms/form.h"

/* The `subject` of a statement's field is a NornEntishTerm, and its `part` says what it edits. */
typedef enum
{
  NORN_RULE_PART_OTHER,
  NORN_RULE_PART_KIND,      /* of the statement */
  NORN_RULE_PART_RELATION,  /* of a pattern */
  NORN_RULE_PART_VALUE,     /* a name, a number, dice, a variable or `?` */
  NORN_RULE_PART_SIGN,      /* before the subject */
  NORN_RULE_PART_FUNCTION,  /* or a minus */
  NORN_RULE_PART_GROUP,     /* all, any, none… */
  NORN_RULE_PART_ADD,       /* a condition, to a group or to a body of one */
  NORN_RULE_PART_BLANK,     /* a condition that is still to be chosen */
  NORN_RULE_PART_CONDITION, /* its menu, or the head's */
  NORN_RULE_PART_VARIABLE,  /* its name, throughout the statement */
} NornRulePart;

/* An offer that is no value starts with a tab, which nothing typed does. Then comes a sign or a
 * function as Entish writes it, or one of these. */
#define NORN_DO "\t"
#define NORN_DO_REMOVE NORN_DO "remove"
#define NORN_DO_DUPLICATE NORN_DO "duplicate"
#define NORN_DO_ADD_FIELD NORN_DO "add-field"
#define NORN_DO_DROP_FIELD NORN_DO "drop-field"
#define NORN_DO_COMPARE NORN_DO "compare"
#define NORN_DO_CALCULATE NORN_DO "calculate"
#define NORN_DO_CHANCE NORN_DO "chance"
#define NORN_DO_LESSER NORN_DO "lesser"
#define NORN_DO_GREATER NORN_DO "greater"
#define NORN_DO_MAKE_RULE NORN_DO "rule"

/* It never holds, so an unfinished rule concludes nothing that it should not. */
#define NORN_BLANK_CONDITION "0 = 1"

void norn_describe_rules (NornForm *form);
