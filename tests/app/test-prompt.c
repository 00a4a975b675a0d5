#include "app/widgets/prompt-text.h"
#include "app/widgets/prompt.h"
#include "support/driver.h"

typedef struct
{
  GtkWidget *window, *button;
  NornPrompt *prompt;
  GString *submitted;
} Fixture;

#define wait_for_text(f, text)                                                                     \
  test_wait_for (g_str_equal (norn_prompt_get_text ((f)->prompt), text))

static GStrv
complete (gpointer data, const char *prefix)
{
  static const char *const words[] = { "armor", "wielded", "wielder", "wielding" };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_str_has_prefix (words[i], prefix))
      g_strv_builder_add (builder, words[i]);
  return g_strv_builder_end (builder);
}

static void
note_line (GString *submitted, const char *line)
{
  g_string_append_printf (submitted, "[%s]", line);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  *f = (Fixture){ gtk_window_new (), gtk_button_new (), NORN_PROMPT (norn_prompt_new ()),
                  g_string_new (NULL) };
  norn_prompt_set_complete_func (f->prompt, complete, NULL);
  g_signal_connect_swapped (f->prompt, "submitted", G_CALLBACK (note_line), f->submitted);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (f->prompt));
  gtk_box_append (GTK_BOX (box), f->button);
  gtk_window_set_child (GTK_WINDOW (f->window), box);
  gtk_window_set_default_size (GTK_WINDOW (f->window), 500, 400);
  gtk_window_present (GTK_WINDOW (f->window));
  test_click (GTK_WIDGET (f->prompt), 400, 10);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (GTK_WINDOW (f->window));
  g_string_free (f->submitted, TRUE);
}

static gboolean
lists (Fixture *f, const char *word)
{
  return test_find (f->prompt, GTK_TYPE_LABEL, word) != NULL;
}

static void
test_history_keeps_the_unfinished_line (void)
{
  g_autoptr (NornPromptHistory) history = norn_prompt_history_new ();

  g_assert_null (norn_prompt_history_older (history, "x"));
  norn_prompt_history_add (history, "one");
  norn_prompt_history_add (history, "two");
  norn_prompt_history_add (history, "two");
  g_assert_null (norn_prompt_history_newer (history));
  g_assert_cmpstr (norn_prompt_history_older (history, "thr"), ==, "two");
  g_assert_cmpstr (norn_prompt_history_older (history, "two"), ==, "one");
  g_assert_null (norn_prompt_history_older (history, "one"));
  g_assert_cmpstr (norn_prompt_history_newer (history), ==, "two");
  g_assert_cmpstr (norn_prompt_history_newer (history), ==, "thr");
}

static void
test_words_are_of_any_script (void)
{
  NornWord word = norn_word_at ("∴ größe_2(x)", 5), none = norn_word_at ("a( ", 2);
  g_autofree char *common = norn_common_prefix ((const char *[]){ "grö", "grün", NULL });

  g_assert_cmpint (word.start, ==, 2);
  g_assert_cmpint (word.end, ==, 9);
  g_assert_cmpint (none.start, ==, none.end);
  g_assert_cmpstr (common, ==, "gr");
}

static void
test_enter_submits_and_arrows_recall (Fixture *f, gconstpointer data)
{
  test_keys ("a Return space Return b Up");
  wait_for_text (f, "a");
  test_keys ("Down c Return");
  test_wait_for (g_str_equal (f->submitted->str, "[a][bc]"));
}

static void
test_tab_completes_and_lists (Fixture *f, gconstpointer data)
{
  test_keys ("a Tab space w Tab");
  wait_for_text (f, "armor wield");
  test_wait_for (lists (f, "wielding"));
  test_keys ("e");
  test_wait_for (!lists (f, "wielding") && lists (f, "wielder"));
  test_keys ("Down Return");
  wait_for_text (f, "armor wielder");
  g_assert_cmpstr (f->submitted->str, ==, "");

  test_keys ("space w Tab Escape");
  wait_for_text (f, "armor wielder wield");
  test_wait_for (!lists (f, "wielding"));
  test_keys ("Tab");
  test_wait_for (lists (f, "wielding"));
  test_press (test_find (f->prompt, GTK_TYPE_LABEL, "wielding"));
  wait_for_text (f, "armor wielder wielding");
  g_assert_true (gtk_widget_is_ancestor (gtk_window_get_focus (GTK_WINDOW (f->window)),
                                         GTK_WIDGET (f->prompt)));
}

static void
test_tab_with_nothing_to_complete_moves_on (Fixture *f, gconstpointer data)
{
  test_keys ("a Tab Tab");
  test_wait_for (gtk_widget_is_focus (f->button));
  wait_for_text (f, "armor");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add_func ("/prompt/history-keeps-the-unfinished-line",
                   test_history_keeps_the_unfinished_line);
  g_test_add_func ("/prompt/words-are-of-any-script", test_words_are_of_any_script);
  g_test_add ("/prompt/enter-submits-and-arrows-recall", Fixture, NULL, set_up,
              test_enter_submits_and_arrows_recall, tear_down);
  g_test_add ("/prompt/tab-completes-and-lists", Fixture, NULL, set_up,
              test_tab_completes_and_lists, tear_down);
  g_test_add ("/prompt/tab-with-nothing-to-complete-moves-on", Fixture, NULL, set_up,
              test_tab_with_nothing_to_complete_moves_on, tear_down);
  return g_test_run ();
}
