/* The forms of .quest files: one for each declaration, and an overview. */
#pragma once

#include "app/forms/form.h"

void norn_describe_quests (NornForm *form);
/* A script has no forms, only the way to the files that have. */
void norn_describe_script (NornForm *form);
