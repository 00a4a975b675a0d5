#include "app/application.h"
#include "compiler/language.h"

int
main (int argc, char **argv)
{
  g_autoptr (NornApplication) application = NULL;

  norn_set_up_language ();
  application = norn_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
