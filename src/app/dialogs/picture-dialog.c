#include "app/dialogs/picture-dialog.h"

#include "app/run/prompts.h"
#include "app/stage/panel-menu.h"
#include "app/widgets/widgets.h"
#include "render/panels/picture.h"

/* In the order of the dialog's lists. */
typedef enum
{
  STEPS_THIS,
  STEPS_FROM_HERE,
  STEPS_UP_TO_HERE,
} PictureSteps;

static const char *const suffixes[] = { "png", "svg", "pdf", NULL };
#define FORMAT_PDF 2

struct _PictureDialog
{
  AdwWindow parent_instance;

  Stage *stage;

  AdwComboRow *panel_row, *steps_row, *format_row;
  GtkWidget *pages_row;
  GtkSpinButton *pages_spin, *width_spin, *height_spin;
};

G_DEFINE_FINAL_TYPE (PictureDialog, picture_dialog, ADW_TYPE_WINDOW)

/* Shared (shared.h). */
typedef struct
{
  Picture picture;
  View *view;
  Snapshot *probe; /* the tried input, if that is on screen */
  PictureSteps steps;
  Grain grain;
  size_t n_pages;
} Order;

static void
order_clear (Order *self)
{
  view_free (self->view);
  shared_unref (self->probe);
}

static gboolean
write_picture (Snapshot *snapshot, const char *path, gpointer data, Progress *progress, GError **error)
{
  const Order *order = data;
  Position here = snapshot_cursor (snapshot)->position;

  if (order->steps == STEPS_THIS)
    return picture_save (&order->picture, order->probe ?: snapshot, path, progress, error);
  if (order->steps == STEPS_UP_TO_HERE)
    return picture_save_steps (&order->picture, snapshot, 0, here, order->grain, 0, path, progress, error);
  return picture_save_steps (&order->picture, snapshot, here, POSITION_END, order->grain, order->n_pages, path,
                             progress, error);
}

static void
path_chosen (Run *run, const char *path, gpointer order)
{
  run_write_file (run, path, write_picture, shared_acquire (order), SHARED_UNREF);
}

static int
read_spin (GtkSpinButton *spin)
{
  gtk_spin_button_update (spin);
  return gtk_spin_button_get_value_as_int (spin);
}

static Order *
order_new (Stage *stage, Panel panel, int width, int height)
{
  Order *order = shared_new (Order, order_clear);
  Snapshot *shown = run_get_shown (stage_get_run (stage));

  order->view = view_copy (stage_get_view (stage));
  order->picture = (Picture){ panel, width, height, order->view };
  order->view->text_scale = picture_text_scale (&order->picture, FALSE);
  order->probe = shown != NULL && shown->is_probe ? shared_ref (shown) : NULL;
  order->grain = run_get_grain (stage_get_run (stage));
  return order;
}

void
picture_save_slide (Stage *stage, const char *path)
{
  run_write_file (stage_get_run (stage), path, write_picture, order_new (stage, PANEL_SLIDE, 1920, 1080), SHARED_UNREF);
}

static void
save (PictureDialog *self)
{
  Stage *stage = self->stage;
  Order *order = order_new (stage, adw_combo_row_get_selected (self->panel_row), read_spin (self->width_spin),
                            read_spin (self->height_spin));
  g_autofree char *suffix = g_strconcat (".", suffixes[adw_combo_row_get_selected (self->format_row)], NULL);
  g_autofree char *name = run_suggest_name (stage_get_run (stage), suffix);

  order->steps = adw_combo_row_get_selected (self->steps_row);
  order->n_pages = read_spin (self->pages_spin);
  gtk_window_close (GTK_WINDOW (self));
  prompt_choose_file (stage_get_run (stage), &(FileRequest){ _ ("Save as Picture"), name, NULL, suffixes }, path_chosen,
                      order, SHARED_UNREF);
}

static void
steps_chosen (PictureDialog *self)
{
  PictureSteps steps = adw_combo_row_get_selected (self->steps_row);

  gtk_widget_set_sensitive (self->pages_row, steps == STEPS_FROM_HERE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->format_row), steps == STEPS_THIS);
  if (steps != STEPS_THIS)
    adw_combo_row_set_selected (self->format_row, FORMAT_PDF);
}

static void
panel_chosen (PictureDialog *self)
{
  static const int sizes[][2] = {
    [PANEL_NETWORK] = { 1920, 1000 },   [PANEL_PLOT] = { 1100, 1080 },   [PANEL_ERROR] = { 1500, 1000 },
    [PANEL_PSEUDOCODE] = { 1200, 600 }, [PANEL_FORMULA] = { 1700, 600 }, [PANEL_SLIDE] = { 1920, 1080 },
  };
  guint panel = MIN (adw_combo_row_get_selected (self->panel_row), PANEL_SLIDE);

  gtk_spin_button_set_value (self->width_spin, sizes[panel][0]);
  gtk_spin_button_set_value (self->height_spin, sizes[panel][1]);
}

void
picture_dialog_present (Stage *stage, Panel panel)
{
  PictureDialog *self = g_object_new (CHALKNET_TYPE_PICTURE_DIALOG, NULL);

  self->stage = stage;
  adw_combo_row_set_selected (self->panel_row, panel);
  prompt_present (stage_get_run (stage), GTK_WINDOW (self));
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (self)));
}

static void
picture_dialog_class_init (PictureDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("picture-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, PictureDialog, panel_row);
  gtk_widget_class_bind_template_child (widget_class, PictureDialog, steps_row);
  gtk_widget_class_bind_template_child (widget_class, PictureDialog, format_row);
  gtk_widget_class_bind_template_child (widget_class, PictureDialog, pages_row);
  gtk_widget_class_bind_template_child (widget_class, PictureDialog, pages_spin);
  gtk_widget_class_bind_template_child (widget_class, PictureDialog, width_spin);
  gtk_widget_class_bind_template_child (widget_class, PictureDialog, height_spin);
  gtk_widget_class_bind_template_callback (widget_class, save);
}

static void
picture_dialog_init (PictureDialog *self)
{
  g_autoptr (GtkStringList) panels = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (Panel panel = 0; panel <= PANEL_SLIDE; panel++)
    gtk_string_list_append (panels, panel_label (panel));
  adw_combo_row_set_model (self->panel_row, G_LIST_MODEL (panels));
  gtk_spin_button_set_range (self->pages_spin, 1, MAX_PICTURE_PAGES);
  gtk_spin_button_set_range (self->width_spin, MIN_PICTURE_SIDE, MAX_PICTURE_SIDE);
  gtk_spin_button_set_range (self->height_spin, MIN_PICTURE_SIDE, MAX_PICTURE_SIDE);
  follow (self->panel_row, "notify::selected", panel_chosen, self);
  follow (self->steps_row, "notify::selected", steps_chosen, self);
  panel_chosen (self);
  steps_chosen (self);
}
