#include "app/stage/panel-card.h"

#include "app/stage/panel-menu.h"
#include "app/stage/scene-pointer.h"
#include "app/widgets/widgets.h"
#include "render/panels/painter.h"

struct _PanelCard
{
  AdwBin parent_instance;

  Stage *stage;
  Run *run;
  Panel panel;

  SceneView *scene_view;
  GtkWidget *corner;
  GtkWidget *back_button;
  GtkWidget *fit_button;
  GtkMenuButton *output_button;
  GtkLabel *output_label;
  GtkMenuButton *menu_button;
};

G_DEFINE_FINAL_TYPE (PanelCard, panel_card, ADW_TYPE_BIN)

static void
fill_menu (GtkMenuButton *button, gpointer data)
{
  PanelCard *self = data;
  g_autoptr (GMenuModel) menu = button == self->menu_button
                                    ? panel_menu_new (self->stage, self->panel)
                                    : output_menu_new (run_get_setup (self->run)->dataset->pipeline);

  gtk_menu_button_set_menu_model (button, menu);
}

static void
show_network_buttons (PanelCard *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);
  const View *view = stage_get_view (self->stage);

  if (snapshot == NULL)
    return;

  const Pipeline *pipeline = snapshot->setup->dataset->pipeline;
  const NetworkPainter *painter = painter_for (snapshot);
  size_t n_outputs = pipeline_n_outputs (pipeline);

  gtk_widget_set_visible (self->fit_button, view->zoom > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->output_button), painter != NULL && painter->has_ghosts && n_outputs > 1);
  gtk_label_set_text (self->output_label,
                      pipeline_output_name (pipeline, MIN ((size_t) view->selection.output, n_outputs - 1)));
}

static void
show_back_button (PanelCard *self)
{
  gtk_widget_set_visible (self->back_button, stage_get_view (self->stage)->large == self->panel);
}

void
panel_card_bind (PanelCard *self, Stage *stage, Panel panel)
{
  /* Translators: the name of a panel, such as "Network". */
  g_autofree char *menu_name = g_strdup_printf (_ ("Options: %s"), panel_label (panel));

  self->stage = stage;
  self->run = stage_get_run (stage);
  self->panel = panel;
  gtk_widget_set_name (GTK_WIDGET (self), panel_name (panel));
  widget_set_accessible_name (GTK_WIDGET (self->scene_view), panel_label (panel));
  menu_button_set_name (self->menu_button, menu_name);
  gtk_menu_button_set_create_popup_func (self->menu_button, fill_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->output_button, fill_menu, self, NULL);

  if (panel == PANEL_NETWORK)
    {
      follow (self->run, "setup-changed", show_network_buttons, self);
      follow (stage, "view-changed", show_network_buttons, self);
    }
  follow (stage, "view-changed", show_back_button, self);
  scene_view_bind (self->scene_view, stage, panel, self->corner);
  scene_pointer_attach (self->scene_view, stage, panel);
}

SceneView *
panel_card_get_scene_view (PanelCard *self)
{
  return self->scene_view;
}

static void
panel_card_class_init (PanelCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (CHALKNET_TYPE_SCENE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("panel-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, PanelCard, scene_view);
  gtk_widget_class_bind_template_child (widget_class, PanelCard, corner);
  gtk_widget_class_bind_template_child (widget_class, PanelCard, back_button);
  gtk_widget_class_bind_template_child (widget_class, PanelCard, fit_button);
  gtk_widget_class_bind_template_child (widget_class, PanelCard, output_button);
  gtk_widget_class_bind_template_child (widget_class, PanelCard, output_label);
  gtk_widget_class_bind_template_child (widget_class, PanelCard, menu_button);
}

static void
panel_card_init (PanelCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
