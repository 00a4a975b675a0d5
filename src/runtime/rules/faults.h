/* What is said of each kind of fault. */
#pragma once

#include "runtime/rules/number.h"

/* English, marked for the translators. {1} in the message is the operand at fault. */
typedef struct
{
  const char *message, *repair;
} NornFaultWords;

NornFaultWords norn_fault_words (NornFaultKind kind);
