/* The rules that were typed at a console. They are compiled after the project's files, and a new
 * one is on trial until it has run: if it brings an error, it is taken out again. */
#pragma once

#include "app/console/transcript.h"
#include "app/model/session.h"
#include "compiler/symbols/renaming.h"

typedef struct NornConsoleRules NornConsoleRules;

/* Both are borrowed. */
NornConsoleRules *norn_console_rules_new (NornSession *session, const NornTranscript *transcript);
void norn_console_rules_free (NornConsoleRules *self);

/* The session must have caught up. `statement` is one line, without its period. */
void norn_console_rules_try (NornConsoleRules *self, const char *statement);
/* Ends any trial whose outcome is known. True once the session has caught up with the rules. */
gboolean norn_console_rules_judge (NornConsoleRules *self);
/* Takes out the one on trial. False if there is none. */
gboolean norn_console_rules_abandon (NornConsoleRules *self);
void norn_console_rules_follow (NornConsoleRules *self, const NornRenaming *renaming);

void norn_console_rules_list (NornConsoleRules *self);
/* `which` is a rule's number, or empty for all. */
void norn_console_rules_forget (NornConsoleRules *self, const char *which);
