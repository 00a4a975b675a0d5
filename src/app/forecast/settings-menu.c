#include "app/forecast/settings-menu.h"

struct _NornForecastMenu
{
  GtkPopover parent_instance;
  GtkCheckButton *start, *playhead, *idle, *random, *plans, *exact;
  GtkSpinButton *steps, *runs;
  NornForecaster *forecaster;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (NornForecastMenu, norn_forecast_menu, GTK_TYPE_POPOVER)

static void
on_shown (NornForecastMenu *self)
{
  NornForecastSettings settings = norn_forecaster_get_settings (self->forecaster);
  GtkCheckButton *players[] = { self->idle, self->random, self->plans };

  self->is_updating = TRUE;
  gtk_check_button_set_active (settings.from_playhead ? self->playhead : self->start, TRUE);
  gtk_check_button_set_active (players[settings.player], TRUE);
  gtk_check_button_set_active (self->exact, settings.is_exact);
  gtk_spin_button_set_value (self->steps, settings.steps);
  gtk_spin_button_set_value (self->runs, settings.runs);
  self->is_updating = FALSE;
}

static void
on_changed (NornForecastMenu *self)
{
  if (self->is_updating || self->forecaster == NULL)
    return;
  norn_forecaster_set_settings (
      self->forecaster,
      (NornForecastSettings){
          .from_playhead = gtk_check_button_get_active (self->playhead),
          .is_exact = gtk_check_button_get_active (self->exact),
          .steps = (guint32) gtk_spin_button_get_value (self->steps),
          .runs = (guint32) gtk_spin_button_get_value (self->runs),
          .player = gtk_check_button_get_active (self->plans)    ? NORN_PLAYER_PLANS
                    : gtk_check_button_get_active (self->random) ? NORN_PLAYER_RANDOM
                                                                 : NORN_PLAYER_IDLE,
      });
}

static void
norn_forecast_menu_class_init (NornForecastMenuClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/forecast/settings-menu.ui");
  gtk_widget_class_bind_template_child (widget_class, NornForecastMenu, start);
  gtk_widget_class_bind_template_child (widget_class, NornForecastMenu, playhead);
  gtk_widget_class_bind_template_child (widget_class, NornForecastMenu, idle);
  gtk_widget_class_bind_template_child (widget_class, NornForecastMenu, random);
  gtk_widget_class_bind_template_child (widget_class, NornForecastMenu, plans);
  gtk_widget_class_bind_template_child (widget_class, NornForecastMenu, exact);
  gtk_widget_class_bind_template_child (widget_class, NornForecastMenu, steps);
  gtk_widget_class_bind_template_child (widget_class, NornForecastMenu, runs);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
}

static void
norn_forecast_menu_init (NornForecastMenu *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_forecast_menu_set_forecaster (NornForecastMenu *self, NornForecaster *forecaster)
{
  self->forecaster = forecaster;
}
