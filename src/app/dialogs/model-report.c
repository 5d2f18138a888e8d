#include "app/dialogs/model-report.h"

#include "core/number-text.h"

#include <math.h>

#define SHOWN_DIGITS 6
#define MAX_SHOWN_OUTPUTS 10
#define NAME_WIDTH 12

static GStrv
list_headings (const Assessment *self)
{
  const Pipeline *pipeline = self->model->pipeline;
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();

  g_strv_builder_add (cells, _ ("Row"));
  for (size_t i = 0; i < MIN (pipeline->n_targets, MAX_SHOWN_OUTPUTS); i++)
    {
      g_strv_builder_add (cells, pipeline->n_targets > 1 ? pipeline->targets[i].name : _ ("Predicted"));
      if (self->labelled != NULL)
        g_strv_builder_add (cells, _ ("Actual"));
    }
  for (size_t i = 0; pipeline->classes != NULL && i < MIN (pipeline_n_outputs (pipeline), MAX_SHOWN_OUTPUTS); i++)
    {
      /* Translators: heads the network's outputs for this class. */
      g_autofree char *heading = g_strdup_printf (_ ("Score: %s"), pipeline_output_name (pipeline, i));

      g_strv_builder_add (cells, heading);
    }
  return g_strv_builder_end (cells);
}

static void
add_quantity (GStrvBuilder *cells, double value)
{
  g_strv_builder_add (cells, number_rounded (value, SHOWN_DIGITS).text);
}

/* @sample is the row's place among the labelled ones, or −1. */
static GStrv
list_cells (const Assessment *self, size_t row, gssize sample)
{
  const Pipeline *pipeline = self->model->pipeline;
  size_t n_outputs = pipeline_n_outputs (pipeline);
  g_autofree double *outputs = g_new (double, n_outputs);
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  int answer = 0;

  prediction_respond (self->prediction, row, 1, outputs, &answer);
  g_strv_builder_add (cells, number_fixed ((double) table_row_place (self->table, row) + 1, 0).text);
  if (pipeline->classes != NULL)
    {
      g_strv_builder_add (cells, answer >= 0 ? pipeline->classes[answer] : "—");
      if (self->labelled != NULL)
        g_strv_builder_add (cells, sample >= 0 ? pipeline->classes[self->labelled->classes[sample]] : "—");
    }
  for (size_t i = 0; i < MIN (n_outputs, MAX_SHOWN_OUTPUTS); i++)
    if (pipeline->classes != NULL)
      g_strv_builder_add (cells, number_fixed (outputs[i], 3).text);
    else
      {
        add_quantity (cells, outputs[i]);
        if (self->labelled != NULL)
          add_quantity (cells, sample >= 0 ? pipeline_answer (pipeline, self->labelled, sample, i,
                                                              samples_targets (self->labelled, sample)[i])
                                           : NAN);
      }
  return g_strv_builder_end (cells);
}

static GStrv
list_empty_cells (size_t place, size_t n_cells)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();

  for (size_t i = 0; i < n_cells; i++)
    g_strv_builder_add (cells, i == 0 ? number_fixed ((double) place + 1, 0).text : "");
  return g_strv_builder_end (cells);
}

GPtrArray *
list_first_predictions (const Assessment *self, size_t max_rows)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  size_t n_rows = MIN (self->table->n_rows, max_rows);
  g_autofree size_t *numbers = g_new0 (size_t, n_rows); /* each row's sample, from 1 */

  for (size_t i = 0; self->labelled != NULL && i < self->labelled->n_rows; i++)
    if (self->labelled->table_rows[i] < n_rows)
      numbers[self->labelled->table_rows[i]] = i + 1;
  g_ptr_array_add (rows, list_headings (self));
  for (size_t place = 0, row = 0; place < max_rows && row < n_rows; place++)
    if (place < table_row_place (self->table, row))
      g_ptr_array_add (rows, list_empty_cells (place, g_strv_length (rows->pdata[0])));
    else
      {
        g_ptr_array_add (rows, list_cells (self, row, (gssize) numbers[row] - 1));
        row++;
      }
  return rows;
}

static void
attach_name (GtkGrid *grid, const char *name, size_t column, size_t row)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", name, "tooltip-text", name, "ellipsize", PANGO_ELLIPSIZE_END,
                    "width-chars", (int) MIN (g_utf8_strlen (name, -1), NAME_WIDTH), "max-width-chars", NAME_WIDTH,
                    "single-line-mode", TRUE, "xalign", column == 0 ? 1.0 : 0.5, NULL);

  gtk_grid_attach (grid, label, (int) column, (int) row, 1, 1);
}

static void
attach_count (GtkGrid *grid, size_t count, size_t actual, size_t predicted)
{
  GtkWidget *label = gtk_label_new (number_fixed ((double) count, 0).text);

  gtk_widget_add_css_class (label, count == 0 ? "none" : actual == predicted ? "right" : "wrong");
  gtk_grid_attach (grid, label, (int) predicted + 1, (int) actual + 1, 1, 1);
}

GtkWidget *
confusion_grid_new (const Assessment *self)
{
  const Pipeline *pipeline = self->model->pipeline;
  size_t n_classes = pipeline->n_classes, n_unanswered = 0;
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2, "halign", GTK_ALIGN_START, NULL);

  for (size_t actual = 0; actual < n_classes; actual++)
    n_unanswered += self->confusion[actual * (n_classes + 1) + n_classes];
  if (n_unanswered > 0)
    attach_name (grid, _ ("No class"), n_classes + 1, 0);
  for (size_t actual = 0; actual < n_classes; actual++)
    {
      attach_name (grid, pipeline->classes[actual], 0, actual + 1);
      attach_name (grid, pipeline->classes[actual], actual + 1, 0);
      for (size_t predicted = 0; predicted < n_classes + (n_unanswered > 0); predicted++)
        attach_count (grid, self->confusion[actual * (n_classes + 1) + predicted], actual, predicted);
    }
  gtk_widget_add_css_class (GTK_WIDGET (grid), "confusion");
  return GTK_WIDGET (grid);
}
