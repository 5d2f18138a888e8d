#include "app/practice/practice-list.h"

#include "app/widgets/widgets.h"

#define CHIPS_IN_A_ROW 4

static const char *
style_of (const Practice *practice, guint question)
{
  static const char *const styles[] = {
    [STANDING_OPEN] = "open",   [STANDING_MISSED] = "open",   [STANDING_ENTERED] = "entered",
    [STANDING_RIGHT] = "right", [STANDING_SHOWN] = "entered", [STANDING_SKIPPED] = "entered",
  };

  return question == practice->current && practice_is_asking (practice) ? "current"
                                                                        : styles[practice->standings[question]];
}

static GtkWidget *
chip_new (const char *label, const char *name, const char *style, const char *action, guint target)
{
  GtkWidget *chip = gtk_button_new_with_label (label);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (chip))), PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class (chip, "chip");
  gtk_widget_add_css_class (chip, style);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (chip), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  widget_set_accessible_name (chip, name);
  gtk_widget_set_sensitive (chip, action != NULL);
  if (action != NULL)
    {
      gtk_actionable_set_action_target (GTK_ACTIONABLE (chip), "u", target);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (chip), action);
    }
  return chip;
}

static const char *
action_to_open (const Practice *practice, guint question)
{
  return practice_may_open (practice, question) ? "win.practice-open" : NULL;
}

void
practice_list_steps (GtkBox *box, const Practice *practice)
{
  guint n_steps = practice->problem->steps->len;

  widget_remove_children (GTK_WIDGET (box));
  gtk_widget_set_visible (GTK_WIDGET (box), n_steps > 1);
  for (guint step = 0; step < n_steps; step++)
    {
      const char *title = problem_step (practice->problem, step)->title;
      g_autofree char *number = g_strdup_printf ("%u", step + 1);
      guint question = practice_find_in_step (practice, step);
      const char *style = practice_is_settled (practice, question) ? "entered" : "open";

      gtk_box_append (box, chip_new (n_steps > 2 ? number : title, title,
                                     step == practice_question (practice)->step ? "current" : style,
                                     action_to_open (practice, question), question));
    }
}

static GtkWidget *
question_chip_new (const Practice *practice, const Term *question)
{
  const char *tick = practice->standings[question->number] == STANDING_RIGHT ? " ✓" : "";
  gboolean tells_choice = question->n_options > 0 && practice_is_settled (practice, question->number);
  g_autofree char *chosen =
      tells_choice ? term_show_value (question, practice_chosen (practice, question->number)) : NULL;
  g_autofree char *name = g_strconcat (question->title, tells_choice ? " " : "", chosen ?: "", tick, NULL);
  g_autofree char *symbol = g_strconcat (question->quantity.name.text, tick, NULL);

  return chip_new (question->n_options > 0 ? name : symbol, name, style_of (practice, question->number),
                   action_to_open (practice, question->number), question->number);
}

static GtkGrid *
add_group (GtkBox *box, const char *heading)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 4, "row-spacing", 4,
                                  "margin-bottom", 6, NULL);

  gtk_box_append (box, wrapping_label_new (heading));
  gtk_widget_add_css_class (gtk_widget_get_last_child (GTK_WIDGET (box)), "dim-label");
  gtk_box_append (box, grid);
  return GTK_GRID (grid);
}

void
practice_list_questions (GtkBox *box, const Practice *practice)
{
  const char *group = NULL;
  GtkGrid *grid = NULL;
  int place = 0;

  widget_remove_children (GTK_WIDGET (box));
  for (guint i = 0; i < practice->problem->questions->len; i++)
    {
      const Term *question = problem_question (practice->problem, i);
      int span = question->n_options > 0 ? CHIPS_IN_A_ROW : 1;

      if (question->step != practice_question (practice)->step)
        continue;
      if (g_strcmp0 (group, question->group) != 0)
        {
          grid = add_group (box, group = question->group);
          place = 0;
        }
      place += (span - place % span) % span;
      gtk_grid_attach (grid, question_chip_new (practice, question), place % CHIPS_IN_A_ROW, place / CHIPS_IN_A_ROW,
                       span, 1);
      place += span;
    }
}

char *
practice_list_progress (GtkBox *box, const Practice *practice)
{
  guint n_settled = 0, count = 0;

  widget_remove_children (GTK_WIDGET (box));
  for (guint i = 0; i < practice->problem->questions->len; i++)
    if (problem_question (practice->problem, i)->step == practice_question (practice)->step)
      {
        gtk_box_append (
            box, g_object_new (ADW_TYPE_BIN, "css-classes", (const char *[]){ style_of (practice, i), NULL }, NULL));
        n_settled += practice_is_settled (practice, i);
        count++;
      }
  /* Translators: how many questions are answered. */
  return g_strdup_printf (_ ("%1$u of %2$u answered"), n_settled, count);
}

void
practice_list_options (GtkBox *box, const Practice *practice)
{
  const Term *question = practice_question (practice);
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (box));
  gint64 focused = focus != NULL
                       ? (gint64) g_variant_get_uint32 (gtk_actionable_get_action_target_value (GTK_ACTIONABLE (focus)))
                       : -1;

  widget_remove_children (GTK_WIDGET (box));
  gtk_widget_set_visible (GTK_WIDGET (box), question->n_options > 0 && practice_is_asking (practice));
  for (guint i = 0; i < question->n_options && practice_is_asking (practice); i++)
    {
      gboolean is_chosen = practice_chosen (practice, practice->current) >> i & 1;
      g_autofree char *name = g_strdup_printf (is_chosen ? _ ("%s, chosen") : "%s", question->options[i]);
      GtkWidget *chip = chip_new (question->options[i], name, is_chosen ? "current" : "open", "win.practice-choose", i);

      gtk_box_append (box, chip);
      if (i == focused)
        gtk_widget_grab_focus (chip);
    }
}
