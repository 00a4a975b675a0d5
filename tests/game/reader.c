#include "reader.h"

/* Makes a call until it has its memory, and returns the text of any other failure. */
#define READ(call, result)                                                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    NornStatus status;                                                                             \
                                                                                                   \
    while ((status = (call)) == NORN_NO_MEMORY)                                                    \
      g_assert_null (result);                                                                      \
    g_assert_true (((result) != NULL) == (status == NORN_OK));                                     \
    if (status != NORN_OK)                                                                         \
      return g_strdup (norn_status_text (status));                                                 \
  }                                                                                                \
  G_STMT_END

static void
separate (GString *text, const char *separator)
{
  g_string_append (text, text->len > 0 ? separator : "");
}

static char *
finish (GString *text, void *result)
{
  norn_free (result);
  return g_string_free (text, FALSE);
}

char *
test_read_facts (NornWorld *world, guint32 step, const char *pattern)
{
  NornFactList *facts;
  GString *text;

  READ (norn_world_find_facts (world, step, &facts, "%s", pattern), facts);
  text = g_string_new (NULL);
  for (guint32 i = 0; i < facts->count; i++)
    {
      separate (text, " ");
      g_string_append (text, facts->at[i].text);
    }
  return finish (text, facts);
}

char *
test_read_menu (NornWorld *world, const char *name, guint32 language)
{
  NornMoveMenu *menu;
  GString *text;

  READ (norn_world_list_moves (world, name, language, &menu), menu);
  text = g_string_new (NULL);
  for (guint32 i = 0; i < menu->count; i++)
    {
      separate (text, "\n");
      g_string_append_printf (text, "%s=%s", menu->at[i].text, menu->at[i].title);
    }
  return finish (text, menu);
}

char *
test_read_quest (NornWorld *world, guint32 step, guint32 quest)
{
  NornQuestInfo *info;
  GString *text;

  READ (norn_world_read_quest (world, step, quest, 0, &info), info);
  text = g_string_new (NULL);
  g_string_printf (text, "%s %d:", info->title, info->status);
  for (guint32 i = 0; i < info->plan_length; i++)
    g_string_append_printf (text, " %s", info->plan[i].text);
  if (info->hint != NULL)
    g_string_append_printf (text, " > %s", info->hint->title);
  return finish (text, info);
}

char *
test_read_news (NornWorld *world, guint32 step)
{
  static const char *const marks[] = { "!", ">", "@", "-", "+", "?" };
  NornNewsList *list;
  GString *text;

  READ (norn_world_list_news (world, step, &list), list);
  text = g_string_new (NULL);
  for (const NornNewsInfo *news = list->at; news < list->at + list->count; news++)
    {
      separate (text, "; ");
      g_string_append_printf (text, "%s%s", marks[news->kind], news->name);
      for (guint32 i = 0; i < news->value_count; i++)
        g_string_append_printf (text, " %s%s%s", news->values[i].variable,
                                *news->values[i].variable != '\0' ? "=" : "", news->values[i].text);
      if (*news->outcome != '\0')
        g_string_append_printf (text, " /%s", news->outcome);
      if (news->kind == NORN_NEWS_QUEST)
        g_string_append_printf (text, " %d", news->status);
    }
  return finish (text, list);
}

char *
test_read_story (NornWorld *world, guint32 step, guint32 language)
{
  char *story;

  READ (norn_world_tell (world, step, language, &story), story);
  return finish (g_string_new (story), story);
}

char *
test_read_own_story (NornWorld *world, guint32 step)
{
  char *story;

  READ (norn_world_tell_storyline (world, step, NORN_MAIN, 0, &story), story);
  return finish (g_string_new (story), story);
}

static void
write_why (GString *text, const NornWhy *why, guint depth)
{
  g_string_append_printf (text, "%*s%c %s", (int) depth, "", why->holds ? '+' : '-', why->text);
  g_string_append_printf (text, why->line > 0 ? " [%s:%u]\n" : "\n", why->file, why->line);
  for (guint32 i = 0; i < why->because_count; i++)
    write_why (text, &why->because[i], depth + 1);
}

char *
test_read_why (NornWorld *world, guint32 step, NornWhyKind kind, const char *pattern)
{
  GString *text;
  NornWhy *why;

  READ (norn_world_why (world, step, kind, &why, "%s", pattern), why);
  write_why (text = g_string_new (NULL), why, 0);
  return finish (text, why);
}
