/* The panels that show an Explanation, with text as large as fits. */
#pragma once

#include "render/scene/scene-builder.h"

void build_pseudocode (SceneBuilder *builder);
void build_formula (SceneBuilder *builder);
