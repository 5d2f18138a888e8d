/* One moment of a run as the panels of a web page. The plots are scenes; formulas and tables are text that can wrap. */
#pragma once

#include "teach/share/web-page.h"

/* Moments on their way into a page. They are drawn some at a time, on every core. */
typedef struct WebStage WebStage;

/* @progress may be NULL. */
WebStage *web_stage_new (WebPage *page, size_t max_bytes, const Progress *progress);
void web_stage_free (WebStage *self);

/* In place of web_page_add_section(), to keep the order. */
void web_stage_add_section (WebStage *self, const char *html);

/* Adds a stop. Of @focus only the framed part and the table count; the rest is in @view.
 * Fails, saying how many stops would fit, once the page has grown past its largest size. */
gboolean web_stage_add_stop (WebStage *self, Snapshot *snapshot, const View *view, const Focus *focus, GError **error);

/* Draws what is still waiting, and fails likewise. */
gboolean web_stage_flush (WebStage *self, GError **error);

/* How many stops were in the page when it last kept to its size. */
size_t web_stage_count_fitting (const WebStage *self);

/* What mail servers still carry, and a phone opens in a moment. */
#define MAX_WEB_PAGE_BYTES (16 << 20)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebStage, web_stage_free)
