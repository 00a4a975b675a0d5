/* JSON as different people write it, by a plain reading that owes nothing to the compiler's. */
#pragma once

#include <glib.h>

typedef enum
{
  TEST_STYLE_AS_IT_IS,
  TEST_STYLE_CRLF,
  TEST_STYLE_TABS,
  TEST_STYLE_MINIFIED,
  TEST_STYLE_COMMENTED, /* with trailing commas too */
  TEST_N_STYLES
} TestStyle;

char *test_restyle (const char *json, TestStyle style);
void test_assert_style (const char *json, TestStyle style);
/* Each comment, as written. */
GPtrArray *test_list_comments (const char *json);
/* A line for each plain value or empty container, as json-glib reads it: "/events/2/name/=Thaw". */
GPtrArray *test_flatten (const char *json);
