#include "app/shell/transport.h"

#include "app/shell/timeline-bar.h"
#include "app/shell/until-popover.h"
#include "app/widgets/widgets.h"
#include "core/number-text.h"
#include "explain/explanation.h"

#define N_GRAINS 3

struct _Transport
{
  AdwBin parent_instance;

  Stage *stage;
  Run *run;
  GtkWidget *grain_buttons[N_GRAINS];
  GtkWidget *neuron_button;

  GtkWidget *moves;
  GtkButton *play_button;
  GtkWidget *next_button;
  GtkLabel *next_label;
  GtkLabel *widest_label; /* hidden behind it, so that the buttons beside it stay put from step to step */
  UntilPopover *until;
  GtkBox *grains;
  TimelineBar *timeline;
  GtkMenuButton *speed_button, *tools_button;
  GtkWidget *leave_button;
};

G_DEFINE_FINAL_TYPE (Transport, transport, ADW_TYPE_BIN)

static char *
describe_next (Transport *self, const Snapshot *snapshot)
{
  if (stage_get_view (self->stage)->asks)
    return g_strdup (_ ("Show the answer"));
  if (run_is_running (self->run))
    return g_strdup (_ ("Pause and step"));
  return explain_next (snapshot, run_get_grain (self->run));
}

static int
natural_width (GtkLabel *label)
{
  int width;

  gtk_widget_measure (GTK_WIDGET (label), GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width;
}

/* A lone neuron has nobody to take turns with. */
static void
offer_neuron_steps (Transport *self, const Snapshot *snapshot)
{
  const Network *network = network_with_layers (snapshot->now->network);
  gboolean has_turns =
      snapshot->setup->type->take_turn != NULL && (network == NULL || network->n_layers > 1 || network->n_outputs > 1);

  gtk_widget_set_visible (self->neuron_button, has_turns);
  if (!has_turns && run_get_grain (self->run) == GRAIN_NEURON)
    g_object_set (self->run, "grain", grain_name (GRAIN_PHASE), NULL);
}

static void
show_next (Transport *self)
{
  const Snapshot *snapshot = run_get_snapshot (self->run);

  if (snapshot == NULL)
    return;
  offer_neuron_steps (self, snapshot);

  g_autofree char *label = describe_next (self, snapshot);
  if (!g_str_equal (label, gtk_label_get_text (self->next_label)))
    {
      gtk_label_set_text (self->next_label, label);
      widget_set_accessible_name (self->next_button, label);
    }
  if (natural_width (self->next_label) > natural_width (self->widest_label)
      && !g_str_equal (label, gtk_label_get_text (self->widest_label)))
    gtk_label_set_text (self->widest_label, label);
  widget_set_css_class (self->next_button, "suggested-action",
                        !snapshot_cursor (snapshot)->finished || stage_get_view (self->stage)->asks);
}

static void
show_running (Transport *self)
{
  gboolean is_running = run_is_running (self->run);
  const char *name = is_running ? _ ("Pause") : _ ("Play");

  gtk_button_set_icon_name (self->play_button,
                            is_running ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play_button), name);
  widget_set_accessible_name (GTK_WIDGET (self->play_button), name);
  show_next (self);
}

static void
show_setup (Transport *self)
{
  const Setup *setup = run_get_setup (self->run);

  gtk_label_set_text (self->widest_label, "");
  gtk_widget_set_sensitive (self->moves, !setup->only_shows);
  gtk_widget_set_sensitive (GTK_WIDGET (self->grains), !setup->only_shows);
  for (int i = 0; i < N_GRAINS; i++)
    choice_button_set_label (self->grain_buttons[i], _ (setup->type->grain_labels[i]));
}

static void
fill_speeds (void)
{
  static const double speeds[] = { 0.5, 1, 2, 5, 10, 30, 100, 1000 };
  GMenu *menu = application_menu ("speeds");

  g_menu_remove_all (menu);
  for (size_t i = 0; i < G_N_ELEMENTS (speeds); i++)
    menu_append_plain (menu, number_rounded (speeds[i], 4).text, "win.speed", g_variant_new_double (speeds[i]));
  menu_append_plain (menu, _ ("Full Speed"), "win.speed", g_variant_new_double (G_MAXDOUBLE));
}

void
transport_bind (Transport *self, Stage *stage)
{
  self->stage = stage;
  self->run = stage_get_run (stage);
  fill_speeds ();
  menu_button_fill_when_opened (self->speed_button, "speed-menu");
  menu_button_fill_when_opened (self->tools_button, "tools-menu");
  timeline_bar_bind (self->timeline, stage);
  until_popover_bind (self->until, self->run);
  follow (self->run, "setup-changed", show_setup, self);
  follow (self->run, "changed", show_next, self);
  follow (stage, "view-changed", show_next, self);
  follow (self->run, "notify::grain", show_next, self);
  follow (self->run, "notify::running", show_running, self);
  transport_take_focus (self);
}

void
transport_take_focus (Transport *self)
{
  gtk_window_set_focus (stage_get_window (self->stage), self->next_button);
}

static void
show_word_or_icon (GtkMenuButton *button, const char *word, const char *icon)
{
  if (icon != NULL)
    gtk_menu_button_set_icon_name (button, icon);
  else
    gtk_menu_button_set_label (button, word);
  menu_button_set_name (button, word);
}

/* Large type leaves the timeline too little room beside the words. */
void
transport_set_presenting (Transport *self, gboolean is_presenting)
{
  gtk_widget_set_visible (self->leave_button, is_presenting);
  show_word_or_icon (self->speed_button, _ ("Speed"), is_presenting ? "media-seek-forward-symbolic" : NULL);
  show_word_or_icon (self->tools_button, _ ("Tools"), is_presenting ? "open-menu-symbolic" : NULL);
}

static void
transport_class_init (TransportClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (CHALKNET_TYPE_TIMELINE_BAR);
  g_type_ensure (CHALKNET_TYPE_UNTIL_POPOVER);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("transport.ui"));
  gtk_widget_class_bind_template_child (widget_class, Transport, moves);
  gtk_widget_class_bind_template_child (widget_class, Transport, play_button);
  gtk_widget_class_bind_template_child (widget_class, Transport, next_button);
  gtk_widget_class_bind_template_child (widget_class, Transport, next_label);
  gtk_widget_class_bind_template_child (widget_class, Transport, widest_label);
  gtk_widget_class_bind_template_child (widget_class, Transport, until);
  gtk_widget_class_bind_template_child (widget_class, Transport, grains);
  gtk_widget_class_bind_template_child (widget_class, Transport, timeline);
  gtk_widget_class_bind_template_child (widget_class, Transport, speed_button);
  gtk_widget_class_bind_template_child (widget_class, Transport, tools_button);
  gtk_widget_class_bind_template_child (widget_class, Transport, leave_button);
}

static void
transport_init (Transport *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->neuron_button = choice_button_new (_ ("Neuron"), _ ("The size of a step"), "win.grain",
                                           g_variant_new_string (grain_name (GRAIN_NEURON)));
  gtk_box_append (self->grains, self->neuron_button);
  for (int i = 0; i < N_GRAINS; i++)
    {
      self->grain_buttons[i] =
          choice_button_new ("", _ ("The size of a step"), "win.grain", g_variant_new_string (grain_name (1 << i)));
      gtk_box_append (self->grains, self->grain_buttons[i]);
    }
}
