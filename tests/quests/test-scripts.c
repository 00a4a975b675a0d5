/* Scripts: which files they load into which worlds, their handlers, and their problems. */
#include <string.h>

#include "compiler/project.h"
#include "quests/transcript.h"
#include "support/rules.h"
#include "support/scratch.h"

#define HEADER "worlds:\n w\nprojects:\n [w] w.quest\n"

static const char world[] = "type Place\ntype Key\nobject a : Place\nobject b : Place\n"
                            "object key : Key\nrel At(Place)\n"
                            "action Init:\n add At(a)\n"
                            "action Walk:\n from : Place, to : Place\n pre At(from)\n add At(to)\n"
                            "action N/A Reach:\n p : Place\n add At(p)\n"
                            "quest Sub:\n goal:\n"
                            "main_quest Main:\n goal:\n goal:\n";

static void
write_file (const char *name, const char *text)
{
  g_free (test_write (name, text, -1));
}

static NornCompilation *
compile_with (const char *name, GHashTable *unsaved)
{
  g_autofree char *path = test_scratch_path (name);
  g_autoptr (GPtrArray) sources = norn_project_load (path, unsaved, NULL, NULL);

  return norn_compile (sources);
}

static NornCompilation *
compile (const char *name)
{
  return compile_with (name, NULL);
}

static NornCompilation *
compile_script (const char *text)
{
  write_file ("w.quest", world);
  write_file ("main.qsf", text);
  return compile ("main.qsf");
}

static void
test_each_handler_block_and_command (void)
{
  g_autoptr (NornCompilation) extended = NULL;
  g_autoptr (NornCompilation) compilation = compile_script (
      "version 1 0\nscript all\n" HEADER "init: # none\n"
      "onInit:\nACT HELLO:\n print Hello: \"you\"  # aside\n pause 待って:\n\n exit \n"
      "onNewMainQuest [w] Main:\nALWAYS EACH: \n\tpush [w] Walk(a,b,)\n"
      "onNewSubQuest [w] Sub _ _:\nSPLIT ONE:\n expect UNREACHABLE [w] Sub\n"
      "SPLIT TWO:\n expect GOAL_CHANGE [w] Main _ 1\n expect SUBQUEST [w] Sub Main 0\nSPLIT NONE:\n"
      "onNewSubQuest [w] Sub Main 1 :\nACT_IF TWO:\n"
      "onNewQuestStatus [w] Sub UNREACHABLE:\nACT A:\nonNewQuestStatus Main DONE:\n  ACT A:\n"
      "onSearchLimitReached [w] _:\nACT A:\nonSpaceLimitReached [w] Main:\nACT A:\n"
      "onAction [w] Walk(a, a):\nACT A:\npush Init()\nonPre [w] Reach(b):\nACT A:");
  NornDiagnostics more;

  g_assert_cmpuint (compilation->diagnostics->len, ==, 0);
  g_assert_cmpuint (compilation->program->questbook.inits.count, ==, 0);
  norn_diagnostics_init (&more);
  extended = norn_compilation_extend (compilation, &more);
  test_assert_text (test_handlers (extended),
                    "init | ACT HELLO; print <Hello: \"you\">; print <待って:>; exit <>\n"
                    "main w Main | ALWAYS EACH; push Walk(a, b)\n"
                    "subquest w Sub _ _ | SPLIT ONE; unreachable Sub | SPLIT TWO; goal-change Main "
                    "_ 1; subquest Sub Main 0 | SPLIT NONE\n"
                    "subquest w Sub Main 1 | ACT_IF TWO\n"
                    "status w Sub unreachable | ACT A\nstatus w Main done | ACT A\n"
                    "search w _ | ACT A\nspace w Main | ACT A\n"
                    "action Walk(a, a) | ACT A; push Init()\npre Reach(b) | ACT A\n");
}

static void
test_problems (void)
{
  static const char *const cases[][2] = {
    { "version 1 1\nscript\nstray\nwolrds:\n game\n game\nprojects:\n [gmae] w.quest\n"
      " [game]\n [game w.quest\nextras:\n more\n",
      "1:9: error: Version 1 1 of this format is not supported [1 0]\n"
      "2:7: error: A name is missing here\n3:1: error: This line is in no section\n"
      "4:1: error: “wolrds” is not a section of a script [worlds]\n"
      "6:2: error: The world “game” is declared twice\n"
      "8:3: error: There is no world “gmae” [game]\n"
      "9:2: error: The name of a file is missing here\n"
      "10:8: error: A “]” is missing here\n"
      "11:1: error: “extras” is not a section of a script" },
    { HEADER " [w] lost.quest\n [w] main.qsf\n [w] w.quest\ninit:\n [w] InLostFile()\ndebug:\n"
             " lost.qsf\n w.quest\n main.qsf\n",
      "5:6: error: There is no file “lost.quest”\n"
      "6:6: error: “main.qsf” is the wrong kind of file for this section\n"
      "7:2: warning: “w.quest” is listed twice, and read only once\n"
      "11:2: error: There is no file “lost.qsf”\n"
      "12:2: error: “w.quest” is the wrong kind of file for this section\n"
      "13:2: error: “main.qsf” leads back to this script" },
    { HEADER "init:\n [w] Innit()\n [w] Walk(a)\n [w] Walk(key, c)\n [w] Reach(a)\n [w] Init\n",
      "6:6: error: There is no action “Innit” [Init]\n"
      "7:6: error: “Walk” takes 2 arguments, not 1\n"
      "8:11: error: “Walk” needs the type Place here, but “key” has the type Key\n"
      "8:16: error: There is no object “c”\n"
      "9:6: error: “Reach” is an N/A action, which is never applied\n"
      "10:10: error: A “(” is missing here" },
    { "worlds: v, w\nprojects:\n w.quest\n", "3:2: error: It is not said which world this is in" },
    { HEADER "ACT EARLY:\n print x\nonInit:\nonCheck [w] Walk(a, b):\nACT A:\n print x\nonInit\n"
             " print x\nACT A:\nSPLIT B:\n prnt x\n expect DONE [w] Sub\n push [w] Walk(_, b)\n"
             "onAcshun [w] Reach(a):\nSPLT C:\n",
      "5:1: error: This block has no handler\n7:1: error: This handler has no block\n"
      "8:1: error: “onCheck” is not a handler\n11:7: error: A “:” is missing here [:]\n"
      "12:2: error: This command is in no block\n"
      "14:1: error: Only SPLIT blocks can share a handler\n"
      "15:2: error: “prnt” is not a command [print]\n"
      "16:9: error: “DONE” cannot be expected\n"
      "17:16: error: A name should start here, with a letter and not with “_”\n"
      "18:1: error: “onAcshun” is not a handler [onAction]\n"
      "18:14: error: “Reach” is an N/A action, which is never applied\n"
      "19:1: error: “SPLT” is not a kind of block [SPLIT]" },
    { HEADER "onNewMainQuest [w] Sub:\nACT A:\nonNewSubQuest [w] Main Mian _:\nACT A:\n"
             "onNewQuestStatus [w] Sub REACHABLE:\nACT A:\nonSpaceLimitReached [v] _:\nACT A:\n",
      "5:20: error: “Sub” is not a main quest\n7:19: error: “Main” is not a subquest\n"
      "7:24: error: There is no quest “Mian” [Main]\n"
      "9:26: error: A handler can wait only for a quest's end\n"
      "11:22: error: There is no world “v”" },
    { HEADER "onNewSubQuest [w] Sub Main 2:\nSPLIT FLOOD:\n push [w] Reach(a)\n"
             " expect GOAL_CHANGE [w] Sub 0 1\nonInit:\nACT_IF FLOD:\n",
      "5:28: warning: The quest “Main” has no goal 2\n"
      "7:11: warning: “Reach” is an N/A action, which is never applied\n"
      "8:31: warning: The quest “Sub” has no goal 1\n"
      "10:8: warning: This block never runs: there is no split “FLOD” [FLOOD]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (test_review (compile_script (cases[i][0])), cases[i][1]);
}

static void
test_worlds_share_files_but_not_names (void)
{
  write_file ("common.quest", "rel Lit()\naction Light:\n add Lit()\n");
  write_file ("two words.txt", "action Dim:\n rem Lit()\n");
  write_file ("a.qsf", "worlds:\r\n day\r\n night\r\nprojects:\r\n [day] common.quest\r\n"
                       " [night] common.quest \r\n [night] two words.txt # dim\r\n"
                       "init:\r\n [night] Light()\r\n [day] Light()\r\n");
  test_assert_text (test_questbook (compile ("a.qsf")),
                    "action Light; add Lit()\naction Light; add Lit()\naction Dim; rem Lit()\n"
                    "init [night] Light()\ninit Light()\n");
  write_file ("common.quest", "rel Lit()\naction Light:\n add Lot()\n pre Lit(\n");
  test_assert_text (test_review (compile ("a.qsf")),
                    "3:6: error: There is no relation “Lot” [Lit]\n"
                    "4:10: error: A “)” is missing here [)]");
}

static void
test_debug_scripts_nest (void)
{
  write_file ("game/w.quest", "action One:\n");
  write_file ("game/debug/beside.quest", "action Two:\n");
  write_file ("game/from-the-top.quest", "action Three:\n");
  write_file ("game/main.qsf", HEADER "init:\n [w] One()\ndebug:\n debug\\more.qsf\n"
                                      "onInit:\nACT OUTER:\n push [x] Three()\n");
  write_file ("game/debug/more.qsf",
              "worlds:\n x\nprojects:\n [w] beside.quest\n [x] from-the-top.quest\n"
              "init:\n [w] Two()\nonInit:\nACT INNER:\n");
  for (guint i = 0; i < 2; i++)
    {
      NornCompilation *compilation = compile (i == 0 ? "game" : "game/main.qsf");

      g_assert_cmpuint (compilation->diagnostics->len, ==, 0);
      test_assert_text (test_handlers (compilation),
                        "init | ACT INNER\ninit | ACT OUTER; push [x] Three()\n");
      test_assert_text (test_questbook (compilation),
                        "action One\naction Two\naction Three\ninit One()\ninit Two()\n");
    }
}

static void
test_a_script_stands_for_a_folders_quests (void)
{
  write_file ("game/w.quest", "action Init:\n add Lit()\nrel Lit()\n");
  write_file ("game/a.quest", "action Load:\n rem Lit()\n");
  write_file ("game/rules.ent", "glows(Hall).\n");
  test_assert_text (test_questbook (compile ("game")),
                    "action Load; rem Lit()\naction Init; add Lit()\ninit Init()\n");

  write_file ("game/main.qsf", HEADER);
  test_assert_text (test_questbook (compile ("game")), "action Init; add Lit()\n");
  test_assert_text (test_review (compile ("game")),
                    "1:1: warning: This file is not read, because “main.qsf” does not name it");

  write_file ("game/other.qsf", HEADER);
  test_assert_text (test_review (compile ("game")),
                    "1:1: error: This script and “main.qsf” each stand for the folder's quests");

  write_file ("game/main.qsf", HEADER "debug:\n other.qsf\n");
  write_file ("game/other.qsf", "debug:\n main.qsf\n");
  test_assert_text (test_review (compile ("game")),
                    "2:2: error: “main.qsf” leads back to this script");
}

static void
test_unsaved_text_is_read (void)
{
  g_autoptr (GHashTable) unsaved =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  const char *script = "worlds: w\nprojects:\n ./parts/../w.quest\n", *text = "action Edited:\n";

  write_file ("main.qsf", "");
  write_file ("w.quest", "action Saved:\n");
  g_hash_table_insert (unsaved, test_scratch_path ("main.qsf"),
                       g_bytes_new_static (script, strlen (script)));
  g_hash_table_insert (unsaved, test_scratch_path ("w.quest"),
                       g_bytes_new_static (text, strlen (text)));
  test_assert_text (test_questbook (compile_with ("main.qsf", unsaved)), "action Edited\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/scripts/each-handler-block-and-command", test_each_handler_block_and_command);
  g_test_add_func ("/scripts/problems", test_problems);
  g_test_add_func ("/scripts/worlds-share-files-but-not-names",
                   test_worlds_share_files_but_not_names);
  g_test_add_func ("/scripts/debug-scripts-nest", test_debug_scripts_nest);
  g_test_add_func ("/scripts/a-script-stands-for-a-folders-quests",
                   test_a_script_stands_for_a_folders_quests);
  g_test_add_func ("/scripts/unsaved-text-is-read", test_unsaved_text_is_read);
  return g_test_run ();
}
