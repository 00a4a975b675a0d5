#include <string.h>

#include "app/help/help-window.h"
#include "app/help/manual-view.h"
#include "support/driver.h"

static char *
locate_pages (const char *target, gconstpointer data)
{
  return g_str_has_suffix (target, ".md") ? g_strdup (target) : NULL;
}

/* One block a line. */
static void
assert_reads (const char *markdown, const char *expected)
{
  static const char *const kinds[] = { "heading", "paragraph", "item", "code", "picture", "row" };
  g_autoptr (GPtrArray) blocks = norn_markdown_read (markdown, locate_pages, NULL);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < blocks->len; i++)
    {
      const NornManualBlock *block = blocks->pdata[i];

      g_string_append_printf (found, "%s %u %s: %s\n", kinds[block->kind], block->level,
                              block->detail != NULL ? block->detail : "-", block->text->str);
    }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_markdown_is_read_as_on_the_web (void)
{
  g_autoptr (GPtrArray) blocks =
      norn_markdown_read ("**a <b>** [c & *d*](e.md) [f](g.c) 2 * 3 * 4", locate_pages, NULL);

  g_assert_cmpstr (((NornManualBlock *) blocks->pdata[0])->markup->pdata[0], ==,
                   "<b>a &lt;b&gt;</b> <a href=\"e.md\">c &amp; <i>d</i></a> f 2 * 3 * 4");
  assert_reads ("## 1. What `norn.json` is\nOne\ntwo `**x**`, `` ` ``\n\n- a\n  b\n1. c\n\n   d\n",
                "heading 2 1-what-nornjson-is: 1. What norn.json is\n"
                "paragraph 0 -: One two **x**, `\n"
                "item 0 •: a b\nitem 0 1.: c\nparagraph 1 -: d\n");
  assert_reads ("| A | B |\n| --- | --- |\n| `x \\| y` | |\n```sh\n# c\n\n| d\n```\n![e](f.png)",
                "row 0 -: A · B\nrow 1 -: x | y · \ncode 0 -: # c\n\n| d\npicture 0 -: e\n");
}

static void
assert_links_lead_somewhere (const GPtrArray *manual, const char *markup)
{
  NornManualPlace place;

  for (const char *at = markup; (at = strstr (at, "<a href=\"")) != NULL;)
    {
      g_autofree char *link = (at += strlen ("<a href=\""), g_strndup (at, strcspn (at, "\"")));

      if (g_uri_peek_scheme (link) == NULL && !norn_manual_follow (manual, link, &place)
          && !g_regex_match_simple ("^(data/examples|quests|rulesets)/", link, 0, 0))
        g_test_fail_printf ("A link leads nowhere: %s", link);
    }
}

/* A label warns of bad markup, which is fatal. */
static void
test_every_page_is_carried_and_its_links_work (void)
{
  g_autoptr (GPtrArray) manual = norn_manual_load ();
  g_autoptr (GDir) docs = g_dir_open (g_test_get_filename (G_TEST_DIST, "docs", NULL), 0, NULL);
  g_autoptr (NornManualView) view = NULL;
  NornManualPlace place;

  for (const char *name; (name = g_dir_read_name (docs)) != NULL;)
    {
      g_autofree char *link = g_strconcat ("docs/", name, NULL);

      if (g_str_has_suffix (name, ".md") && !norn_manual_follow (manual, link, &place))
        g_test_fail_printf ("The help lacks %s. Give it a row in the README.", link);
    }
  test_application ();
  view = g_object_ref_sink (g_object_new (NORN_TYPE_MANUAL_VIEW, NULL));
  for (guint i = 0; i < manual->len; i++)
    {
      const NornManualPage *page = manual->pdata[i];

      norn_manual_view_show (view, page, 0, (char *[]){ NULL });
      for (guint j = 0; j < page->blocks->len; j++)
        {
          const NornManualBlock *block = page->blocks->pdata[j];

          g_assert_true (block->kind != NORN_BLOCK_PICTURE || block->detail != NULL);
          for (guint k = 0; k < block->markup->len; k++)
            assert_links_lead_somewhere (manual, block->markup->pdata[k]);
        }
    }
}

static gboolean
is_at_top (NornManualView *view, const char *heading)
{
  GtkWidget *label = test_find (view, GTK_TYPE_LABEL, heading);
  graphene_rect_t bounds;

  return label != NULL && gtk_widget_get_height (label) > 0
         && gtk_widget_compute_bounds (label, GTK_WIDGET (view), &bounds) && bounds.origin.y >= 0
         && bounds.origin.y < 40;
}

static void
test_a_reader_searches_follows_and_goes_back (void)
{
  g_autofree char *path = test_write_project ("help.ent", "a(B).\n");
  NornWindow *window = test_open (path), *sample;
  GtkWindow *help;
  NornManualView *view;
  gboolean handled;

  test_keys ("F1");
  test_wait_for ((help = test_find_window (NORN_TYPE_HELP_WINDOW)) != NULL);
  test_close (window);
  view = test_find (help, NORN_TYPE_MANUAL_VIEW, NULL);
  test_wait_for (is_at_top (view, "Manual"));

  test_press (test_find (help, GTK_TYPE_SEARCH_ENTRY, NULL));
  test_enter ("CLOCK rounds");
  test_wait_for (is_at_top (view, "Rounds and the clock"));
  g_signal_emit_by_name (test_find (view, GTK_TYPE_LABEL, "Rounds and the clock"), "activate-link",
                         "docs/rules.md#recursion", &handled);
  test_wait_for (is_at_top (view, "Recursion"));
  test_keys ("alt+Left");
  test_wait_for (is_at_top (view, "Rounds and the clock"));
  test_keys ("ctrl+f");
  test_enter ("xyzzy");
  test_wait_for (test_shows (help, "Nothing was found. The manual is in English."));

  g_signal_emit_by_name (view, "followed", "data/examples/piano");
  test_wait_for ((sample = test_find_window (NORN_TYPE_WINDOW)) != NULL);
  g_assert_true (
      g_str_has_suffix (norn_session_get_path (norn_window_get_session (sample)), "/piano"));
  gtk_window_destroy (help);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/help/markdown-is-read-as-on-the-web", test_markdown_is_read_as_on_the_web);
  g_test_add_func ("/help/every-page-is-carried-and-its-links-work",
                   test_every_page_is_carried_and_its_links_work);
  g_test_add_func ("/help/a-reader-searches-follows-and-goes-back",
                   test_a_reader_searches_follows_and_goes_back);
  return g_test_run ();
}
