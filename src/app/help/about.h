#pragma once

#include <gtk/gtk.h>

void norn_show_about (GtkWindow *parent);
