#include "app/start/first-steps.h"

struct _NornFirstSteps
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (NornFirstSteps, norn_first_steps, ADW_TYPE_BIN)

static void
norn_first_steps_class_init (NornFirstStepsClass *class)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class),
                                               "/dev/norn/Norn/ui/start/first-steps.ui");
}

static void
norn_first_steps_init (NornFirstSteps *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
