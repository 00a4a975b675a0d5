/* What the editor does for Entish: colours, results and hovering. */
#include <gtksourceview/gtksource.h>
#include <string.h>

#include "app/editor/dice-hover.h"
#include "fixture.h"
#include "support/driver.h"

static GtkTextView *
shown_view (void)
{
  WAIT_UNTIL (find_widget (GTK_TYPE_TEXT_VIEW, NULL) != NULL);
  test_wait_for_frame (find_widget (GTK_TYPE_TEXT_VIEW, NULL));
  return GTK_TEXT_VIEW (find_widget (GTK_TYPE_TEXT_VIEW, NULL));
}

static void
test_keywords_count_only_at_the_start (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_named (f, "rules.ent",
                                      "load(\"a.ent\"). load(A, 0.5). roll(A). set(B).\n"
                                      "hit(roll) :- a(?) & // so. draw\n"
                                      "  roll > 1. /* x */ roll b(?). ? rolled(x).\n"
                                      "set(strict, false). verify. draw T. shuffle T. ∴ ~c(D).");

  assert_styled (buffer, "def:statement", "load :- & roll ? set verify draw shuffle ∴ ~");
  assert_styled (buffer, "def:function", "load roll set hit a b rolled c");
  assert_styled (buffer, "def:comment", "// so. draw /* x */");
}

static void
test_terms_are_told_apart (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer =
      open_named (f, "RULES.ENT",
                  "größe(Ägir, сила, 剣, \"a.//b\", Sum(x2), Sum, Orc2d6, 2d6+3, 0.25).\n"
                  "d(4d6kh3, 4d6dl1, 1d6!, 5d10cs>=8, 4dF, 1d6!=2).");

  assert_styled (buffer, "def:function", "größe d");
  assert_styled (buffer, "def:emphasis", "сила x2");
  assert_styled (buffer, "def:string", "Ägir 剣 \"a.//b\" Sum Orc2d6");
  assert_styled (buffer, "def:preprocessor", "Sum");
  assert_styled (buffer, "def:number", "3 0.25 2");
  assert_styled (buffer, "def:type", "2d6 4d6kh3 4d6dl1 1d6! 5d10cs>=8 4dF 1d6");
}

static void
test_only_entish_fences_hold_rules (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_named (f, "book.md",
                                      "# Title\nprose(A).\n"
                                      "```entish\none(A). two( /* unfinished\n```\nprose(A).\n"
                                      "  ~~~~ entish\r\n  three(A).\r\n  ~~~~\r\nprose(A).\n"
                                      "````md\n```entish\nquoted(A).\n```\n````\n"
                                      "```entish\n```\nprose(A).\n"
                                      "```entish\nfour(A).\n```\n");

  assert_styled (buffer, "def:function", "one two three four");
  assert_styled (buffer, "def:heading", "# Title");
  g_assert_cmpint (gtk_text_view_get_indent (shown_view ()), ==, 0);
}

static void
test_a_ruleset_holds_entish_and_tracery (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_named (
      f, "events.json",
      "{\"when\": \"at(who, \\\"a b\\\")\", \"name\": \"no(1d2) #no#\", \"roll\": {\"n\": \"2d6\"},\n"
      " \"do\":\n [\"+hp(who)\"], \"effects\": {\"gold\": \"+= 1d4\"}, \"text\": \"#who.a# \\\\# 1d8\",\n"
      " \"grammar\": {\"x\": [{\"when\": \"y(z)\", \"text\": \"[k:#v#]\"}, \"\\\"#w#\\\"\"]}, \"name\": \"#no#\"}");
  guint start, end;

  assert_styled (buffer, "def:type", "2d6 1d4");
  assert_styled (buffer, "def:emphasis", "who who z");
  assert_styled (buffer, "def:function", "at \"n\" hp \"gold\" #who # \"x\" y #v# #w#");
  assert_styled (buffer, "def:preprocessor", ".a");
  g_object_unref (g_object_ref_sink (
      norn_dice_hover (NULL, "events.json", "\"n\": \"+= 2d6+1\"", 10, &start, &end)));
  g_assert_true (start == 9 && end == 14);
}

static void
test_a_ruleset_has_storylines_and_names (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer = open_named (
      f, "colony.json",
      "{\"each\": \"colony(c)\", \"clock\": \"year\", \"names\": {\"Sell\": \"Sell #good#\"},\n"
      " \"events\": [{\"trigger\": \"player\", \"params\": [\"good\", \"n\"], \"name\": \"no(x)\"}]}");

  assert_styled (buffer, "def:statement",
                 "\"each\" \"clock\" \"names\" \"events\" \"trigger\" \"params\" \"name\"");
  assert_styled (buffer, "def:emphasis", "c good n");
  assert_styled (buffer, "def:function", "colony \"Sell\" #good#");
}

static void
assert_summary (NornResultRun run, const char *expected)
{
  g_autofree char *summary = norn_result_run_summarize (run);

  g_assert_cmpstr (summary, ==, expected);
}

static void
test_results_follow_edits (Fixture *f, gconstpointer data)
{
  NornEditorResult results[] = {
    { 20, 30, NORN_EDITOR_RESULT_FAILED, "b" },
    { 0, 10, NORN_EDITOR_RESULT_PASSED, "a" },
    { 40, 50, NORN_EDITOR_RESULT_ANSWERS, "c\nd" },
  };
  g_autoptr (NornResultSet) set = norn_result_set_new (results, G_N_ELEMENTS (results));

  assert_summary (norn_result_set_touching (set, 0, G_MAXUINT), "a · b · c…");
  g_assert_cmpuint (norn_result_run_foremost (norn_result_set_touching (set, 0, 99))->index, ==, 0);
  norn_result_set_follow_edit (set, 10, 0, 5);
  assert_summary (norn_result_set_ending (set, 10, 10), "a");
  assert_summary (norn_result_set_starting (set, 25, 25), "b");
  norn_result_set_follow_edit (set, 25, 10, 0);
  assert_summary (norn_result_set_touching (set, 0, G_MAXUINT), "a · c…");
  g_assert_cmpuint (norn_result_set_starting (set, 35, 35).items->index, ==, 2);
}

static void
test_result_text_is_not_markup (Fixture *f, gconstpointer data)
{
  NornEditorResult result = { 0, 1, NORN_EDITOR_RESULT_PASSED, "", "a < b &\n<i>" };
  g_autoptr (NornResultSet) set = norn_result_set_new (&result, 1);
  g_autofree char *markup = norn_result_run_describe (norn_result_set_touching (set, 0, 0));
  g_autofree char *text = NULL;

  g_assert_true (pango_parse_markup (markup, -1, 0, NULL, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "This claim holds\na < b &\n<i>");
}

/* The middle of a character's row, at its left edge, in the view's coordinates. */
static graphene_point_t
locate (GtkTextView *view, int offset)
{
  GdkRectangle place;
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (gtk_text_view_get_buffer (view), &iter, offset);
  gtk_text_view_get_iter_location (view, &iter, &place);
  gtk_text_view_buffer_to_window_coords (view, GTK_TEXT_WINDOW_WIDGET, place.x,
                                         place.y + place.height / 2, &place.x, &place.y);
  return GRAPHENE_POINT_INIT (place.x, place.y);
}

static void
click_at (GtkTextView *view, int offset, double to_the_right)
{
  graphene_point_t point = locate (view, offset);

  test_click (GTK_WIDGET (view), point.x + to_the_right, point.y);
}

static void
note_result (int *activated, const char *path, guint index)
{
  g_assert_true (g_str_has_suffix (path, "rules.ent"));
  *activated = (int) index;
}

static void
test_results_are_activated_by_click_and_key (Fixture *f, gconstpointer data)
{
  NornEditorResult results[] = {
    { 11, 21, NORN_EDITOR_RESULT_FAILED, "no" },
    { 0, 10, NORN_EDITOR_RESULT_PASSED, "yes" },
  };
  GtkTextBuffer *buffer = open_named (f, "rules.ent", "ergo a(B).\nergo c(D).\n");
  GtkTextView *view = shown_view ();
  int activated = -1;

  g_signal_connect_swapped (f->editor, "result-activated", G_CALLBACK (note_result), &activated);
  norn_editor_set_results (f->editor, f->path, results, G_N_ELEMENTS (results));
  type_at (buffer, 0, "\n");
  test_wait_for_frame (GTK_WIDGET (view));
  click_at (view, 12, -13);
  WAIT_UNTIL (activated == 0);
  click_at (view, 4, 0);
  test_keys ("ctrl+i");
  WAIT_UNTIL (activated == 1);
  g_assert_true (text_is (f, "\nergo a(B).\nergo c(D).\n"));
}

static gboolean
has_tooltip_at (GtkTextView *view, int offset, int to_the_right)
{
  g_autoptr (GtkTooltip) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  graphene_point_t point = locate (view, offset);
  gboolean has_tooltip;

  g_signal_emit_by_name (view, "query-tooltip", (int) point.x + to_the_right, (int) point.y, FALSE,
                         tooltip, &has_tooltip);
  return has_tooltip;
}

static void
test_summary_follows_the_last_line (Fixture *f, gconstpointer data)
{
  NornEditorResult result = { 0, 15, NORN_EDITOR_RESULT_ANSWERS, "an answer" };
  GtkTextView *view;

  open_named (f, "rules.ent", "? a(x) &\n b(x).\n");
  view = shown_view ();
  norn_editor_set_results (f->editor, f->path, &result, 1);
  g_assert_true (has_tooltip_at (view, 15, 30));
  g_assert_false (has_tooltip_at (view, 8, 30));
  norn_editor_set_results (f->editor, f->path, NULL, 0);
  g_assert_false (has_tooltip_at (view, 15, 30));
}

static GtkWidget *
hover_dice (gpointer calls, const char *path, const char *line, guint index, guint *start,
            guint *end)
{
  const char *dice = strstr (line, "2d6");

  ++*(guint *) calls;
  if (dice == NULL || line + index < dice || line + index >= dice + 3)
    return NULL;
  *start = dice - line;
  *end = *start + 3;
  return gtk_label_new (line);
}

static void
test_hover_is_asked_once_for_each_thing (Fixture *f, gconstpointer data)
{
  GtkTextBuffer *buffer;
  GtkTextView *view;
  guint calls = 0;

  norn_editor_set_hover_func (f->editor, hover_dice, &calls);
  buffer = open_named (f, "rules.ent", "é.\r\nä(Ö, 2d6).\r\n");
  view = shown_view ();
  g_assert_false (has_tooltip_at (view, 8, 6));
  calls = 0;
  g_assert_true (has_tooltip_at (view, 9, 1));
  g_assert_true (has_tooltip_at (view, 11, 6));
  g_assert_cmpuint (calls, ==, 1);
  type_at (buffer, 10, "0");
  g_assert_false (has_tooltip_at (view, 9, 1));
  norn_editor_set_hover_func (f->editor, NULL, NULL);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/editor/keywords-count-only-at-the-start", test_keywords_count_only_at_the_start);
  add_test ("/editor/terms-are-told-apart", test_terms_are_told_apart);
  add_test ("/editor/only-entish-fences-hold-rules", test_only_entish_fences_hold_rules);
  add_test ("/editor/a-ruleset-has-storylines-and-names", test_a_ruleset_has_storylines_and_names);
  add_test ("/editor/a-ruleset-holds-entish-and-tracery", test_a_ruleset_holds_entish_and_tracery);
  add_test ("/editor/results-follow-edits", test_results_follow_edits);
  add_test ("/editor/result-text-is-not-markup", test_result_text_is_not_markup);
  add_test ("/editor/results-are-activated-by-click-and-key",
            test_results_are_activated_by_click_and_key);
  add_test ("/editor/summary-follows-the-last-line", test_summary_follows_the_last_line);
  add_test ("/editor/hover-is-asked-once-for-each-thing", test_hover_is_asked_once_for_each_thing);
  return g_test_run ();
}
