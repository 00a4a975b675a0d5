#include "compiler/language.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

#include "compiler/build.h"

const char *
norn_translate (const char *sentence)
{
  return _ (sentence);
}

NornReason *
norn_explain (const NornWorld *world, uint32_t event, const char *tag, const char *label)
{
  NornReason *reason;
  NornStatus status = event != NORN_NONE
                          ? norn_why_event (world, NORN_MAIN, event, norn_translate, &reason)
                          : norn_why_label (world, NORN_MAIN, tag, label, norn_translate, &reason);

  norn_need_memory (status == NORN_OK);
  return reason;
}

void
norn_set_up_language (void)
{
  /* A build that is not installed has its translations in its own po/. */
  const char *folder = g_getenv ("NORN_LOCALE_DIR");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : NORN_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
