#include "app/tools/side-bar.h"

#include "app/tools/setup-panel.h"
#include "app/tools/try-panel.h"
#include "app/tools/what-if-panel.h"
#include "app/widgets/widgets.h"

/* Each is the name of an action, and of its page of the stack. */
static const char *const tools[] = { "setup", "what-if", "try" };

struct _SideBar
{
  AdwBin parent_instance;

  Stage *stage;

  GtkStack *pages;
  SetupPanel *setup_panel;
  WhatIfPanel *what_if_panel;
  TryPanel *try_panel;
  AdwBin *guest;
};

G_DEFINE_FINAL_TYPE (SideBar, side_bar, ADW_TYPE_BIN)

static void
show_tool (SideBar *self, const char *tool)
{
  GtkWindow *window = stage_get_window (self->stage);
  GtkWidget *focus = gtk_window_get_focus (window);

  if (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self)))
    gtk_window_set_focus (window, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      gboolean is_open = g_strcmp0 (tools[i], tool) == 0;

      action_set_state (G_ACTION_MAP (window), tools[i], g_variant_new_boolean (is_open));
      /* Screen readers would find a page that is only covered. */
      gtk_widget_set_visible (gtk_stack_get_child_by_name (self->pages, tools[i]), is_open);
    }
  gtk_stack_set_visible_child_name (self->pages, tool ?: "guest");
  gtk_widget_set_visible (GTK_WIDGET (self), tool != NULL || adw_bin_get_child (self->guest) != NULL);
}

void
side_bar_close_tools (SideBar *self)
{
  show_tool (self, NULL);
}

void
side_bar_set_guest (SideBar *self, GtkWidget *panel)
{
  if (panel != NULL)
    widget_name_controls (panel);
  adw_bin_set_child (self->guest, panel);
  show_tool (self, NULL);
}

static void
toggle_tool (GSimpleAction *action, GVariant *value, gpointer self)
{
  show_tool (self, g_variant_get_boolean (value) ? g_action_get_name (G_ACTION (action)) : NULL);
}

void
side_bar_bind (SideBar *self, Stage *stage)
{
  self->stage = stage;
  for (size_t i = 0; i < G_N_ELEMENTS (tools); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (stage_get_window (stage)),
                                     &(GActionEntry){ tools[i], NULL, NULL, "false", toggle_tool }, 1, self);
  setup_panel_bind (self->setup_panel, stage_get_run (stage));
  what_if_panel_bind (self->what_if_panel, stage);
  try_panel_bind (self->try_panel, stage_get_run (stage));
}

static void
side_bar_class_init (SideBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (CHALKNET_TYPE_SETUP_PANEL);
  g_type_ensure (CHALKNET_TYPE_WHAT_IF_PANEL);
  g_type_ensure (CHALKNET_TYPE_TRY_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("side-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, SideBar, pages);
  gtk_widget_class_bind_template_child (widget_class, SideBar, setup_panel);
  gtk_widget_class_bind_template_child (widget_class, SideBar, what_if_panel);
  gtk_widget_class_bind_template_child (widget_class, SideBar, try_panel);
  gtk_widget_class_bind_template_child (widget_class, SideBar, guest);
}

static void
side_bar_init (SideBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
