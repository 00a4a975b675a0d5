/* What the commands share: sources compiled, and a world set up as the options say. */
#pragma once

#include "cli/options.h"
#include "compiler/compilation.h"
#include "compiler/rules/request.h"

typedef enum
{
  NORN_EXIT_SUCCESS,
  NORN_EXIT_CONTENT, /* the sources, or what was asked of them, are at fault */
  NORN_EXIT_USAGE,
} NornExit;

typedef struct
{
  const NornOptions *options;
  NornCompilation *compilation;
  const char *path;   /* the project's file or folder */
  const char *folder; /* the project's, or NULL for a single file */
  NornWorld *world;
  gboolean can_run; /* the sources have no errors, or only failed claims */
  guint32 language;
  /* If not NULL, it is called with `listener` at the start and after each step, and may stop them.
   */
  NornExit (*after_step) (gpointer listener);
  gpointer listener;
} NornContext;

/* ---- These report a failure themselves. ---- */

/* Makes `context->world`, reads the rule files, and prints all the problems of the sources. */
NornExit norn_start_world (NornContext *context);
/* Sets `context->language`. */
gboolean norn_choose_language (NornContext *context);
/* Takes the steps that the options ask for, or else `default_steps`. */
NornExit norn_take_steps (NornContext *context, guint32 default_steps);
NornExit norn_plan_quests (NornWorld *world);
NornExit norn_conclude (const NornWorld *world, NornStatus status);
/* The same for what a teller gave. */
NornExit norn_conclude_telling (const NornContext *context, const NornTeller *teller,
                                NornStatus status);
NornExit norn_fail (const GError *error);
/* It warns of a relation that the world does not know. */
NornRequest *norn_read_clause (const NornContext *context, const char *text, GError **error);

/* Whether the options suit the command and each other. */
gboolean norn_check_usage (const NornOptions *options);
gboolean norn_check_export_options (const NornOptions *options);
gboolean norn_check_pin_place (const NornContext *context);

/* What --pin, --repin, --from and --save ask for. Restoring reports only what it has to drop. */
NornExit norn_pin_as_asked (const NornContext *context);
NornWorld *norn_restore_as_asked (const NornContext *context, NornWorldConfig config,
                                  GError **error);
NornExit norn_save_as_asked (const NornContext *context);

/* Whether its seed is a new one, which has to be reported. */
gboolean norn_seed_is_fresh (const NornContext *context);
/* With its progress shown. It reports nothing. */
NornStatus norn_settle_rules (NornWorld *world);
/* In the context's language. */
NornTeller *norn_make_teller (const NornContext *context);

/* Says so if there is nothing to plan, or no action to start from. */
void norn_note_idle_quests (const NornContext *context);
/* A step of the world's branch: an event's name, a statement or a move. */
const char *norn_name_step (const NornWorld *world, guint32 step);

/* Only `check` and `export` are called when the sources cannot run, and `odds` has no sources. */
NornExit norn_command_audit (NornContext *context);
NornExit norn_command_check (NornContext *context);
NornExit norn_command_export (NornContext *context);
NornExit norn_command_forecast (NornContext *context);
NornExit norn_command_moves (NornContext *context);
NornExit norn_command_odds (NornContext *context);
NornExit norn_command_plan (NornContext *context);
NornExit norn_command_query (NornContext *context);
NornExit norn_command_reach (NornContext *context);
/* It needs only the sources, which may have errors. `folder` is NULL for a single file. */
NornExit norn_command_rename (const NornOptions *options, GPtrArray *sources, const char *folder);
NornExit norn_command_run (NornContext *context);
NornExit norn_command_simulate (NornContext *context);
NornExit norn_command_why (NornContext *context);
