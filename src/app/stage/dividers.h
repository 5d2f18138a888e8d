/* How the teacher has laid out the panels: the dividers between them, and which are hidden. It is remembered from one
 * start to the next, and is no part of a demonstration. */
#pragma once

#include "app/stage/stage.h"
#include "render/panels/arrangement.h"

/* Lets the seams of @arrangement, which @panels keeps up to date, be dragged. Adds to @stage the actions "show-NAME"
 * for each panel, "move-divider" and "reset-layout". */
void dividers_attach (GtkWidget *panels, Stage *stage, const Arrangement *arrangement);
