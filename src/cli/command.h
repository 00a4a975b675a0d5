/* What the commands share: sources compiled, and a world set up as the options say. */
#pragma once

#include "cli/options.h"
#include "compiler/compilation.h"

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
  NornWorld *world;
} NornContext;

/* Makes `context->world`, and takes the steps that the options ask for, or else `default_steps`.
 * It reports a failure itself. */
NornExit norn_set_up_world (NornContext *context, guint32 default_steps);

/* Only `check` is called when the sources have errors. */
NornExit norn_command_check (NornContext *context);
NornExit norn_command_run (NornContext *context);
NornExit norn_command_why (NornContext *context);
