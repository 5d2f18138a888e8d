#include "teach/share/web-stage.h"

#include "core/parallel.h"
#include "render/panels/arrangement.h"
#include "teach/share/web-text.h"

/* So many stops wait to be drawn together. */
#define BATCH 8

/* A phone shows the network a little reduced, since at its own width the painters would leave out the names. */
static const FigureSize usual_sizes[N_PANELS] = {
  [PANEL_NETWORK] = { { 465, 380 }, { 700, 400 } },
  [PANEL_PLOT] = { { 350, 380 } },
  [PANEL_ERROR] = { { 350, 240 } },
};

/* Of a picture that has the stage to itself. */
static const Point lone_plot_on_phone = { 370, 370 }, lone_picture = { 960, 400 };

typedef struct
{
  char *html;
  Snapshot *snapshot; /* NULL for a section */
  View *view;
  Focus focus;
} WaitingPart;

struct WebStage
{
  WebPage *page;
  size_t max_bytes;
  const Progress *progress;
  GArray *waiting; /* WaitingPart */
  size_t n_fitting;
};

typedef struct
{
  Panel panel;
  const Snapshot *snapshot;
} PanelOrder;

static void
waiting_part_clear (gpointer data)
{
  WaitingPart *part = data;

  g_free (part->html);
  shared_unref (part->snapshot);
  view_free (part->view);
}

WebStage *
web_stage_new (WebPage *page, size_t max_bytes, const Progress *progress)
{
  WebStage *self = g_new (WebStage, 1);

  *self = (WebStage){ page, max_bytes, progress, g_array_new (FALSE, FALSE, sizeof (WaitingPart)) };
  g_array_set_clear_func (self->waiting, waiting_part_clear);
  return self;
}

void
web_stage_free (WebStage *self)
{
  g_array_unref (self->waiting);
  g_free (self);
}

static Scene *
make_panel (const View *view, double width, double height, gconstpointer data)
{
  const PanelOrder *order = data;

  return scene_build (order->panel, order->snapshot, view, width, height, NULL);
}

static void
append_figure (GString *html, WebPage *page, const WaitingPart *stop, Panel panel)
{
  FigureSize size = usual_sizes[panel];

  if (stop->view->large != NO_PANEL)
    size = (FigureSize){ panel == PANEL_NETWORK ? size.narrow : lone_plot_on_phone, lone_picture };
  html_append (html, "<figure data-picture='%s'></figure>",
               web_page_add_picture (page, stop->view, size, make_panel, &(PanelOrder){ panel, stop->snapshot }));
  if (size.wide.x > 0)
    html_append (html, "<button type='button' class='enlarge' aria-label='%s'>⤢</button>", _ ("Enlarge"));
}

static void
draw_stop (size_t index, size_t worker, gpointer data)
{
  static const Panel order[] = { PANEL_NETWORK, PANEL_FORMULA, PANEL_PLOT, PANEL_ERROR, PANEL_PSEUDOCODE };
  const WebStage *self = data;
  WaitingPart *stop = &g_array_index (self->waiting, WaitingPart, index);

  if (stop->snapshot == NULL || progress_is_cancelled (self->progress))
    return;

  g_autoptr (Explanation) explanation =
      explanation_new_rounded (stop->snapshot, stop->view->selection, stop->view->decimals);
  Arrangement arrangement = arrange_panels (stop->view, OPEN_TABLE_NONE, (Box){ 0, 0, 1000, 1000 }, 0);
  Panel large = stop->view->large;
  GString *html = g_string_new (NULL);

  if (stop->view->asks)
    formula_hide_results (explanation->formula);
  html_append_table (html, stop->focus.table, stop->snapshot, stop->view);
  for (const Panel *panel = order; panel < order + G_N_ELEMENTS (order); panel++)
    {
      if (arrangement.panels[*panel].width == 0)
        continue;
      html_append (html, "<div class='panel %s%s%s'>", panel_name (*panel), large != NO_PANEL ? " alone" : "",
                   *panel == panel_from_name (stop->focus.part) || *panel == large ? " pointed" : "");
      if (*panel == PANEL_FORMULA)
        html_append_formula (html, explanation->formula);
      else if (*panel == PANEL_PSEUDOCODE)
        html_append_code (html, explanation->code);
      else
        append_figure (html, self->page, stop, *panel);
      g_string_append (html, "</div>");
    }
  html_append_outcome (html, stop->snapshot);
  stop->html = g_string_free (html, FALSE);
}

gboolean
web_stage_flush (WebStage *self, GError **error)
{
  size_t n_stops = self->n_fitting;

  parallel_for (self->waiting->len, parallel_budget (), draw_stop, self);
  if (progress_is_cancelled (self->progress))
    return fail (error, CHALKNET_ERROR_CANCELLED, _ ("Cancelled."));
  for (guint i = 0; i < self->waiting->len; i++)
    {
      const WaitingPart *part = &g_array_index (self->waiting, WaitingPart, i);
      g_autofree char *status = part->snapshot != NULL ? explain_status (part->snapshot) : NULL;

      if (part->snapshot == NULL)
        web_page_add_section (self->page, part->html);
      else
        web_page_add_stop (self->page, status, part->html);
      n_stops += part->snapshot != NULL;
    }
  g_array_set_size (self->waiting, 0);
  if (web_page_get_size (self->page) > self->max_bytes)
    return fail (
        error, CHALKNET_ERROR_USAGE,
        _ ("The web page would be larger than %1$zu MiB. Choose fewer steps or smaller pictures; the number of "
           "steps that fit is %2$zu."),
        self->max_bytes >> 20, self->n_fitting);
  self->n_fitting = n_stops;
  return TRUE;
}

size_t
web_stage_count_fitting (const WebStage *self)
{
  return self->n_fitting;
}

void
web_stage_add_section (WebStage *self, const char *html)
{
  g_array_append_vals (self->waiting, &(WaitingPart){ g_strdup (html) }, 1);
}

gboolean
web_stage_add_stop (WebStage *self, Snapshot *snapshot, const View *view, const Focus *focus, GError **error)
{
  WaitingPart stop = { NULL, shared_ref (snapshot), view_copy (view), *focus };

  stop.view->hidden_panels = 0;
  stop.view->grasped = 0;
  g_array_append_val (self->waiting, stop);
  return self->waiting->len < BATCH || web_stage_flush (self, error);
}
