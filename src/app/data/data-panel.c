#include "app/data/data-panel.h"

#include "app/data/data-cells.h"
#include "app/data/data-patterns.h"
#include "app/data/data-plane.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"

struct _DataPanel
{
  AdwBin parent_instance;

  DataEditor *editor;
  gboolean wants_table, is_showing;
  const Theme *theme;

  GtkToggleButton *drawing_toggle, *table_toggle;
  GtkCheckButton *trains_check;
  GtkStack *pages;
  DataPlane *plane;
  DataPatterns *patterns;
  DataCells *cells;
  GtkLabel *status_label;
  GtkWidget *undo_button, *redo_button;
};

G_DEFINE_FINAL_TYPE (DataPanel, data_panel, ADW_TYPE_BIN)

static const char *
advise (DataPanel *self, const Draft *draft, const char *problem)
{
  DraftPlane plane;

  if (draft == NULL || !draft_find_plane (draft, &plane))
    return problem;

  g_autoptr (GPtrArray) classes = draft_list_classes (draft, plane.class_column, 0);
  if (classes->len >= 2)
    return problem;
  return plane.has_classes && !self->wants_table
             ? _ ("The network gets this data once it has two classes.")
             : _ ("The network gets this data once two rows have different targets.");
}

static void
show_status (DataPanel *self, const Draft *draft)
{
  const char *problem = data_editor_get_problem (self->editor);
  size_t n_rows = draft != NULL ? draft_n_rows (draft) : 0;
  g_autofree char *rows = g_strdup_printf (ngettext ("%zu row", "%zu rows", n_rows), n_rows);
  g_autofree char *name = draft != NULL ? data_editor_name_draft (self->editor, draft) : NULL;
  g_autofree char *status = problem != NULL || draft == NULL ? g_strdup (advise (self, draft, problem))
                                                             : g_strdup_printf ("%s · %s", name, rows);

  label_show_message (self->status_label, status);
  widget_set_css_class (GTK_WIDGET (self->status_label), "problem", problem != NULL);
}

static void
show_draft (DataPanel *self)
{
  const Draft *draft = data_editor_get_draft (self->editor);
  const char *drawing = data_plane_show (self->plane)         ? "plane"
                        : data_patterns_show (self->patterns) ? "patterns"
                                                              : NULL;
  gboolean shows_table = self->wants_table || drawing == NULL;

  if (shows_table)
    data_cells_show (self->cells);
  gtk_stack_set_visible_child_name (self->pages, draft == NULL ? "nothing" : shows_table ? "cells" : drawing);
  gtk_widget_set_sensitive (GTK_WIDGET (self->drawing_toggle), drawing != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->table_toggle), draft != NULL);
  gtk_widget_set_sensitive (self->undo_button, data_editor_can_move (self->editor, -1));
  gtk_widget_set_sensitive (self->redo_button, data_editor_can_move (self->editor, 1));
  show_status (self, draft);

  self->is_showing = TRUE;
  gtk_toggle_button_set_active (shows_table ? self->table_toggle : self->drawing_toggle, TRUE);
  self->is_showing = FALSE;
}

static void
view_changed (DataPanel *self, Stage *stage)
{
  if (self->theme != stage_get_view (stage)->theme)
    show_draft (self);
  self->theme = stage_get_view (stage)->theme;
}

void
data_panel_commit (DataPanel *self)
{
  data_cells_commit (self->cells);
}

static void
page_toggled (DataPanel *self)
{
  if (self->is_showing)
    return;
  self->wants_table = gtk_toggle_button_get_active (self->table_toggle);
  data_panel_commit (self);
  show_draft (self);
}

void
data_panel_turn_to (DataPanel *self, gboolean table)
{
  self->wants_table = table;
  show_draft (self);
  gtk_widget_grab_focus (gtk_stack_get_visible_child (self->pages));
}

static void
trains_toggled (DataPanel *self)
{
  data_editor_set_trains (self->editor, gtk_check_button_get_active (self->trains_check));
}

static void
undo (DataPanel *self)
{
  data_editor_move (self->editor, -1);
}

static void
redo (DataPanel *self)
{
  data_editor_move (self->editor, 1);
}

static void
close_panel (DataPanel *self)
{
  data_panel_commit (self);
  prompt_show_panel (data_editor_get_run (self->editor), NULL);
}

static void
data_panel_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (data_panel_parent_class)->root (widget);
  data_editor_set_open (CHALKNET_DATA_PANEL (widget)->editor, TRUE);
}

static void
data_panel_unroot (GtkWidget *widget)
{
  data_editor_set_open (CHALKNET_DATA_PANEL (widget)->editor, FALSE);
  GTK_WIDGET_CLASS (data_panel_parent_class)->unroot (widget);
}

DataPanel *
data_panel_new (DataEditor *editor)
{
  DataPanel *self = g_object_new (CHALKNET_TYPE_DATA_PANEL, NULL);

  self->editor = g_object_ref (editor);
  data_plane_bind (self->plane, editor);
  data_patterns_bind (self->patterns, editor);
  data_cells_bind (self->cells, editor);
  follow (editor, "changed", show_draft, self);
  follow (data_editor_get_stage (editor), "view-changed", view_changed, self);
  return self;
}

static void
data_panel_finalize (GObject *object)
{
  g_object_unref (CHALKNET_DATA_PANEL (object)->editor);
  G_OBJECT_CLASS (data_panel_parent_class)->finalize (object);
}

static void
data_panel_class_init (DataPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = data_panel_finalize;
  widget_class->root = data_panel_root;
  widget_class->unroot = data_panel_unroot;
  g_type_ensure (CHALKNET_TYPE_DATA_CELLS);
  g_type_ensure (CHALKNET_TYPE_DATA_PATTERNS);
  g_type_ensure (CHALKNET_TYPE_DATA_PLANE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("data-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, DataPanel, drawing_toggle);
  gtk_widget_class_bind_template_child (widget_class, DataPanel, table_toggle);
  gtk_widget_class_bind_template_child (widget_class, DataPanel, trains_check);
  gtk_widget_class_bind_template_child (widget_class, DataPanel, pages);
  gtk_widget_class_bind_template_child (widget_class, DataPanel, plane);
  gtk_widget_class_bind_template_child (widget_class, DataPanel, patterns);
  gtk_widget_class_bind_template_child (widget_class, DataPanel, cells);
  gtk_widget_class_bind_template_child (widget_class, DataPanel, status_label);
  gtk_widget_class_bind_template_child (widget_class, DataPanel, undo_button);
  gtk_widget_class_bind_template_child (widget_class, DataPanel, redo_button);
  gtk_widget_class_bind_template_callback (widget_class, undo);
  gtk_widget_class_bind_template_callback (widget_class, redo);
  gtk_widget_class_bind_template_callback (widget_class, page_toggled);
  gtk_widget_class_bind_template_callback (widget_class, trains_toggled);
  gtk_widget_class_bind_template_callback (widget_class, close_panel);
}

static void
data_panel_init (DataPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  widget_name_controls (GTK_WIDGET (self));
}
