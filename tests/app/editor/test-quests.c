/* What the editor does for quest files and scripts: colours and indentation. */
#include <gtksourceview/gtksource.h>

#include "fixture.h"

static void
test_quests_are_coloured (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_named (f, "a.QUEST",
                                      "type Höhle : Place, Dark # type (\n"
                                      "object address : Höhle\n"
                                      "rel Near(Place, Place)\n"
                                      "action N/A Go {moves}:\n"
                                      "    goal : Place\n"
                                      "    type : Place\n"
                                      "    status Find DONE 1\n"
                                      "    pre ~Near(goal, type)\n"
                                      "    add Near(address, door2)\n"
                                      "main_quest Find:\n"
                                      "    options:\n"
                                      "        heuristic HSP\n"
                                      "    goal: # none\n"
                                      "    objects:\n"
                                      "        address\n"
                                      "        prey\n");

  assert_styled (buffer, "def:statement", "type object rel action N/A ~ main_quest");
  assert_styled (buffer, "def:preprocessor", "status pre add options heuristic goal objects");
  assert_styled (buffer, "def:string", "Höhle Place, Dark Höhle Place, Place Place Place");
  assert_styled (buffer, "def:function", "Near Near Near");
  assert_styled (buffer, "def:strong-emphasis", "Go Find");
  assert_styled (buffer, "def:constant", "DONE 1 HSP");
  assert_styled (buffer, "def:comment", "# type ( # none");
}

static void
test_scripts_are_coloured (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_named (f, "a.qsf",
                                      "script play\n"
                                      "projects:\n"
                                      "    [w] my-world/a b.quest # one\n"
                                      "debug:\n"
                                      "    push.qsf\n"
                                      "onNewQuestStatus [w] Find DONE:\n"
                                      "ACT_IF LOST:\n"
                                      "    push [w] Go(a)\n"
                                      "    print push Go(a) 2\n");

  assert_styled (buffer, "def:statement", "script projects debug onNewQuestStatus");
  assert_styled (buffer, "def:preprocessor", "ACT_IF push print");
  assert_styled (buffer, "def:string", "my-world/a b.quest push.qsf push Go(a) 2");
  assert_styled (buffer, "def:function", "Go");
  assert_styled (buffer, "def:constant", "DONE");
  assert_styled (buffer, "def:comment", "# one");
}

static void
assert_indents (GtkSourceView *view, const char *line, const char *expected)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  g_autofree char *text = g_strconcat (line, "\n", NULL), *indent = NULL;
  GtkTextIter start, end;

  gtk_text_buffer_set_text (buffer, text, -1);
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_source_indenter_indent (gtk_source_view_get_indenter (view), view, &end);
  gtk_text_buffer_get_iter_at_line (buffer, &start, 1);
  indent = gtk_text_iter_get_slice (&start, &end);
  g_assert_cmpstr (indent, ==, expected);
}

static void
test_new_lines_are_indented (Fixture *f, gconstpointer data)
{
  GtkSourceView *view;

  show_editor (f);
  open_named (f, "a.quest", "action A:\n    pre\n");
  WAIT_UNTIL (find_widget (GTK_SOURCE_TYPE_VIEW, NULL) != NULL);
  view = GTK_SOURCE_VIEW (find_widget (GTK_SOURCE_TYPE_VIEW, NULL));
  assert_indents (view, "action Walk: # on foot", "    ");
  assert_indents (view, "    goal:", "        ");
  assert_indents (view, "  pre  At(a)", "       ");
  assert_indents (view, "    pre # none:", "    ");
  assert_indents (view, "    add : Place", "    ");
  assert_indents (view, "onAction [w] Go(a):", "");
  assert_indents (view, "\tprint Now:", "\t");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/editor/quests-are-coloured", test_quests_are_coloured);
  add_test ("/editor/scripts-are-coloured", test_scripts_are_coloured);
  add_test ("/editor/new-lines-are-indented", test_new_lines_are_indented);
  return g_test_run ();
}
