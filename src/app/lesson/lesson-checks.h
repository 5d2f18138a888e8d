/* What a page lets the student check: the <answer>s to its question, and the <goal>s of its task. */
#pragma once

#include "app/run/run.h"
#include "teach/page.h"

#include <gtk/gtk.h>

/* Adds the fields and buttons to the Predict and Try It boxes among @paragraphs, which show @page. */
void lesson_checks_add (GtkWidget *paragraphs, Run *run, const Page *page);
