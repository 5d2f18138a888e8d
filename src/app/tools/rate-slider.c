#include "app/tools/rate-slider.h"

#include "app/run/loads.h"
#include "app/widgets/widgets.h"
#include "core/number-text.h"

#include <math.h>

/* The run starts again only once the slider has rested. */
#define REST_MILLISECONDS 150

/* Powers of ten. */
#define LOWEST (-3.0)
#define HIGHEST 1.0

struct _RateSlider
{
  AdwBin parent_instance;

  Run *run;
  const Parameter *parameter;
  GtkRange *slider;
  guint timer;
};

G_DEFINE_FINAL_TYPE (RateSlider, rate_slider, ADW_TYPE_BIN)

static gboolean
apply (gpointer data)
{
  RateSlider *self = data;
  double rate = MIN (pow (10, gtk_range_get_value (self->slider)), self->parameter->maximum);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  self->timer = 0;
  run_set_setting (self->run, self->parameter->name, g_ascii_formatd (text, sizeof text, "%.2g", rate));
  return G_SOURCE_REMOVE;
}

static gboolean
slider_moved (RateSlider *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (REST_MILLISECONDS, apply, self);
  return FALSE;
}

static void
mark_limit (RateSlider *self, double limit)
{
  /* Translators: marks the learning rate above which training can diverge. */
  g_autofree char *label = g_markup_printf_escaped (_ ("limit %s"), number_rounded (limit, 2).text);

  gtk_scale_clear_marks (GTK_SCALE (self->slider));
  if (isfinite (limit))
    gtk_scale_add_mark (GTK_SCALE (self->slider), log10 (limit), GTK_POS_BOTTOM, label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self),
                               isfinite (limit) ? _ ("Above the limit, learning can diverge.") : NULL);
}

void
rate_slider_show (RateSlider *self, const Snapshot *snapshot)
{
  double rate = settings_get_number (snapshot->setup->settings, self->parameter->name, 1);
  double limit = observation_get_number (snapshot->now, VALUE_RATE_LIMIT);
  double highest = isfinite (limit) ? log10 (limit) + 1 : HIGHEST;

  if (self->timer != 0 || gtk_widget_has_css_class (GTK_WIDGET (self->slider), "dragging"))
    return;
  gtk_range_set_range (self->slider, highest - (HIGHEST - LOWEST), highest);
  gtk_range_set_value (self->slider, log10 (rate));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                  number_rounded (rate, 3).text, -1);
  mark_limit (self, limit);
}

GtkWidget *
rate_slider_new (Run *run, const Parameter *parameter)
{
  RateSlider *self = g_object_new (CHALKNET_TYPE_RATE_SLIDER, NULL);

  self->run = run;
  self->parameter = parameter;
  widget_set_accessible_name (GTK_WIDGET (self->slider), _ (parameter->label));
  return GTK_WIDGET (self);
}

static void
rate_slider_dispose (GObject *object)
{
  g_clear_handle_id (&CHALKNET_RATE_SLIDER (object)->timer, g_source_remove);
  G_OBJECT_CLASS (rate_slider_parent_class)->dispose (object);
}

static void
rate_slider_class_init (RateSliderClass *class)
{
  G_OBJECT_CLASS (class)->dispose = rate_slider_dispose;
}

static void
rate_slider_init (RateSlider *self)
{
  self->slider = GTK_RANGE (gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, LOWEST, HIGHEST, 0.1));
  gtk_range_set_round_digits (self->slider, -1);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->slider));
  follow (self->slider, "change-value", slider_moved, self);
}
