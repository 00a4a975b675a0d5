#include <errno.h>
#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"
#include "compiler/export/bundle.h"
#include "compiler/language.h"
#include "compiler/project.h"
#include "compiler/story/story.h"

typedef struct
{
  const char *name, *operands, *purpose;
  NornExit (*run) (NornContext *context); /* NULL for `rename`, which needs no world */
  guint operand_count;
  gboolean takes_bundle;
} Command;

static const Command commands[] = {
  { "check", N_ ("PATH"),
    N_ ("Report every problem in the sources, and run their claims and pinned histories"),
    norn_command_check, 1 },
  { "run", N_ ("PATH"), N_ ("Play a history, 20 steps unless told otherwise"), norn_command_run, 1,
    TRUE },
  { "moves", N_ ("PATH"), N_ ("List the plays and actions that are legal now"), norn_command_moves,
    1, TRUE },
  { "query", N_ ("PATH CLAUSE"), N_ ("Print the facts that match, such as 'wearing(Auric, ?)'"),
    norn_command_query, 2, TRUE },
  { "why", N_ ("PATH SUBJECT"), N_ ("Explain an event, a fact, a quest or a move"),
    norn_command_why, 2, TRUE },
  { "plan", N_ ("PATH"), N_ ("Print each quest's status and plan"), norn_command_plan, 1, TRUE },
  { "simulate", N_ ("PATH"), N_ ("Play the plans to their end, through every split of a script"),
    norn_command_simulate, 1 },
  { "forecast", N_ ("PATH"), N_ ("Count what happens over many histories"), norn_command_forecast,
    1, TRUE },
  { "audit", N_ ("PATH"), N_ ("Find the moves that make a quest unwinnable"), norn_command_audit,
    1 },
  { "reach", N_ ("PATH SUBJECT"),
    N_ ("Find a short history that reaches an event, an ending or a clause"), norn_command_reach, 2,
    TRUE },
  { "rename", N_ ("PATH OLD NEW"), N_ ("Change a name wherever it is used, in every language"),
    NULL, 3 },
  { "export", N_ ("PATH"), N_ ("Write the project for a game, another tool or a document"),
    norn_command_export, 1 },
  { "odds", N_ ("DICE"), N_ ("Print the exact odds of dice, such as 4d6kh3"), norn_command_odds,
    1 },
};

static char *
summarize_commands (void)
{
  GString *summary =
      g_string_new (_ ("PATH is a source file, a folder of them, or a bundle. Commands:"));
  guint widths[G_N_ELEMENTS (commands)], widest = 0;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      widths[i] =
          norn_count_columns (commands[i].name) + norn_count_columns (_ (commands[i].operands));
      widest = MAX (widest, widths[i]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (summary, "\n  %s %s%*s %s", commands[i].name, _ (commands[i].operands),
                            (int) (widest - widths[i]), "", _ (commands[i].purpose));
  return g_string_free (summary, FALSE);
}

static const Command *
find_command (char **operands, GError **error)
{
  for (guint i = 0; operands != NULL && i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (operands[0], commands[i].name))
      {
        if (g_strv_length (operands) == commands[i].operand_count + 1)
          return &commands[i];
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("Usage: norn %s %s"),
                     commands[i].name, _ (commands[i].operands));
        return NULL;
      }
  if (operands == NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("A command is missing"));
  else
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("There is no command “%s”"),
                 operands[0]);
  return NULL;
}

/* A language's file or a pinned history means nothing alone, so it stands for its project. */
static char *
find_project (const char *path)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *lang = g_path_get_dirname (whole), *name = g_path_get_basename (lang);
  g_autofree char *folder = g_path_get_dirname (path), *last = g_path_get_basename (folder);
  g_autoptr (NornSource) source = NULL;

  if (g_str_equal (name, NORN_HISTORIES_FOLDER) && norn_is_history (path)
      && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_path_get_dirname (g_str_equal (last, name) ? folder : lang);
  if (!g_str_equal (name, NORN_LANG_FOLDER) || norn_language_of (path) != NORN_LANGUAGE_JSON
      || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_strdup (path);
  source = norn_source_load (path);
  if (!norn_translation_recognize (source))
    return g_strdup (path);
  return g_path_get_dirname (g_str_equal (last, name) ? folder : lang);
}

/* It takes the context's compilation. */
static NornExit
run_in_world (const Command *command, NornContext context)
{
  const NornOptions *options = context.options;
  NornExit result = norn_start_world (&context);

  if (context.can_run && !norn_choose_language (&context))
    result = NORN_EXIT_USAGE;
  else if (command->run == norn_command_export)
    result = norn_command_export (&context);
  /* Sources with errors can only be checked. Another command then prints nothing but JSON. */
  else if (context.can_run || options->json || command->run == norn_command_check)
    {
      NornExit outcome = (context.can_run ? command->run : norn_command_check) (&context);

      result = MAX (result, outcome);
    }
  norn_world_free (context.world);
  norn_compilation_unref (context.compilation);
  return result;
}

static NornExit
run_on_bundle (const Command *command, const NornOptions *options)
{
  NornContext context = { .options = options, .path = options->operands[1] };
  g_autofree char *name = g_filename_display_name (context.path);
  g_autoptr (GFile) file = g_file_new_for_path (context.path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, &error);

  if (bytes == NULL)
    norn_print_note ("%s", error->message);
  else if (!command->takes_bundle)
    norn_print_note (_ ("“%s” needs the sources, which a bundle does not hold. Give it the project "
                        "that “%s” was exported from."),
                     command->name, name);
  else if (norn_check_pin_place (&context))
    return (context.compilation = norn_bundle_open (bytes, name, &error)) != NULL
               ? run_in_world (command, context)
               : norn_fail (error);
  return NORN_EXIT_USAGE;
}

static NornExit
run_command (const Command *command, const NornOptions *options)
{
  g_autofree char *path = find_project (options->operands[1]);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) sources = norn_project_load (path, NULL, NULL, &error);
  g_autofree char *root = norn_project_root (path), *folder = g_path_get_dirname (path);
  gboolean is_file = g_file_test (root, G_FILE_TEST_IS_REGULAR);
  NornContext context = { .options = options, .path = path, .folder = is_file ? NULL : root };

  if (sources == NULL)
    {
      norn_print_note ("%s", error->message);
      return NORN_EXIT_USAGE;
    }
  if (!norn_check_pin_place (&context))
    return NORN_EXIT_USAGE;
  /* A file by itself may still be told in the languages beside it. */
  if ((options->language != NULL || command->run == NULL) && is_file)
    norn_project_add_translations (sources, folder, NULL);
  if (command->run == NULL)
    return norn_command_rename (options, sources, is_file ? NULL : root);
  if (sources->len == 0)
    g_ptr_array_add (
        sources,
        norn_source_new_missing (
            path, _ ("This folder has no rulesets, rules or quests"),
            _ ("Add a .json file with the key \"events\", an .ent file or a .quest file.")));

  context.compilation = norn_compile (sources);
  return run_in_world (command, context);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_auto (NornOptions) options = { 0 };
  g_autoptr (GError) error = NULL;
  g_autofree char *summary = NULL;
  const Command *command = NULL;
  NornExit result = NORN_EXIT_SUCCESS;

  norn_set_up_language ();
  /* No GVfs daemon is needed to read a local file. */
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  summary = summarize_commands ();
  if (norn_options_parse (&options, &arguments, summary, &error) && !options.version)
    command = find_command (options.operands, &error);
  if (error != NULL)
    {
      norn_print_note ("%s", error->message);
      norn_print_line (stderr, _ ("“norn --help” lists the commands and options."));
      return NORN_EXIT_USAGE;
    }

  if (command != NULL && !norn_check_usage (&options))
    return NORN_EXIT_USAGE;

  if (command != NULL && command->run == norn_command_odds)
    result = command->run (&(NornContext){ &options });
  else if (command != NULL && norn_is_bundle (options.operands[1]))
    result = run_on_bundle (command, &options);
  else if (command != NULL)
    result = run_command (command, &options);
  else
    puts ("norn " NORN_VERSION);
  if (fflush (stdout) != 0 || ferror (stdout))
    {
      norn_print_note (_ ("The result could not be written: %s"), g_strerror (errno));
      return NORN_EXIT_CONTENT;
    }
  return result;
}
