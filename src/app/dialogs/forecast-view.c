#include "app/dialogs/forecast-view.h"

#include "app/widgets/text-table.h"
#include "app/widgets/widgets.h"
#include "dataset/table/notes.h"
#include "render/plots/series-chart.h"

/* GTK makes a widget for every cell. */
#define MOST_TABLE_ROWS 60
#define SHOWN_DIGITS 5

struct _ForecastView
{
  AdwBin parent_instance;

  Model *model;
  Forecast *forecast;
  size_t n_steps;

  GtkDrawingArea *picture;
  TextTable *table;
  GtkLabel *caption;
};

G_DEFINE_FINAL_TYPE (ForecastView, forecast_view, ADW_TYPE_BIN)

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  ForecastView *self = data;
  AdwStyleManager *style = adw_style_manager_get_default ();
  g_autoptr (View) view = view_new ();

  if (self->forecast == NULL)
    return;
  view->theme = theme_for (adw_style_manager_get_dark (style), adw_style_manager_get_high_contrast (style));

  g_autoptr (Scene) scene =
      forecast_scene_new (self->forecast, self->n_steps, self->model->pipeline->targets[0].name, view, width, height);
  scene_draw (scene, cr);
}

static void
add_value (const ForecastView *self, GStrvBuilder *cells, double value)
{
  char **classes = self->model->pipeline->classes;

  g_strv_builder_add (cells, classes != NULL && !isnan (value) ? classes[(size_t) value]
                                                               : number_rounded (value, SHOWN_DIGITS).text);
}

static gboolean
has_dates (const Forecast *forecast)
{
  return forecast->series->calendar.unit != CALENDAR_NONE;
}

static GStrv
list_headings (const Forecast *forecast)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();

  g_strv_builder_add (cells, _ ("Step"));
  if (has_dates (forecast))
    g_strv_builder_add (cells, _ ("Date"));
  g_strv_builder_add (cells, _ ("Forecast"));
  if (forecast->reaches != NULL)
    g_strv_builder_add_many (cells, _ ("Band from"), _ ("Band to"), NULL);
  /* Translators: the forecast that repeats the last value. */
  g_strv_builder_add (cells, _ ("Naive"));
  return g_strv_builder_end (cells);
}

static GStrv
list_cells (const ForecastView *self, size_t index)
{
  const Forecast *forecast = self->forecast;
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  g_autofree char *date = forecast_date (forecast, index);

  g_strv_builder_add (cells, number_fixed ((double) index + 1, 0).text);
  if (has_dates (forecast))
    g_strv_builder_add (cells, date);
  add_value (self, cells, forecast->values[index]);
  for (int side = -1; forecast->reaches != NULL && side <= 1; side += 2)
    add_value (self, cells, forecast->values[index] + side * forecast->reaches[index]);
  add_value (self, cells, forecast->naive);
  return g_strv_builder_end (cells);
}

static void
show_caption (ForecastView *self, size_t n_listed, size_t n_wanted)
{
  g_autoptr (GString) text = g_string_new (_ ("The naive forecast repeats the last value."));

  for (guint i = 0; i < self->forecast->notes->len; i++)
    g_string_append_printf (text, " %s", notes_get (self->forecast->notes, i)->text);
  if (n_listed < n_wanted)
    g_string_append_printf (g_string_append_c (text, ' '),
                            _ ("Steps listed: %zu of %zu. Save Forecast takes them all."), n_listed, n_wanted);
  gtk_label_set_text (self->caption, text->str);
}

static void
forget (ForecastView *self)
{
  g_clear_pointer (&self->model, shared_unref);
  g_clear_pointer (&self->forecast, shared_unref);
}

void
forecast_view_show (ForecastView *self, Model *model, Forecast *forecast, size_t n_steps)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_auto (GStrv) headings = list_headings (forecast);

  forget (self);
  self->model = shared_ref (model);
  self->forecast = shared_ref (forecast);
  self->n_steps = MIN (n_steps, forecast->n_steps);
  for (size_t i = 0; i < MIN (self->n_steps, MOST_TABLE_ROWS); i++)
    g_ptr_array_add (rows, list_cells (self, i));
  text_table_fill (self->table, (const char *const *) headings, rows);
  show_caption (self, rows->len, n_steps);
  gtk_widget_set_visible (GTK_WIDGET (self->picture), model->pipeline->classes == NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self->picture));
}

static void
forecast_view_dispose (GObject *object)
{
  forget (CHALKNET_FORECAST_VIEW (object));
  G_OBJECT_CLASS (forecast_view_parent_class)->dispose (object);
}

static void
forecast_view_class_init (ForecastViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = forecast_view_dispose;
  g_type_ensure (CHALKNET_TYPE_TEXT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("forecast-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, ForecastView, picture);
  gtk_widget_class_bind_template_child (widget_class, ForecastView, table);
  gtk_widget_class_bind_template_child (widget_class, ForecastView, caption);
}

static void
forecast_view_init (ForecastView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  text_table_set_name (self->table, _ ("Forecast"));
  gtk_drawing_area_set_draw_func (self->picture, draw, self, NULL);
}
