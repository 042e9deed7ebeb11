// Each view of the models lab has defaults and controls of its own.
#pragma once

#include <array>

#include "figure/report.h"
#include "scene/scene.h"

namespace poslab {

inline constexpr const char* usual_classifier = "distilbert/distilbert-base-uncased-finetuned-sst-2-english";
inline constexpr const char* usual_embedder = "sentence-transformers/all-MiniLM-L6-v2";
inline constexpr const char* gpt2 = "openai-community/gpt2";
inline constexpr const char* small_gpt2 = "distilbert/distilgpt2";
inline constexpr const char* usual_decoder = "HuggingFaceTB/SmolLM2-135M-Instruct";
inline constexpr const char* chinese_decoder = "Qwen/Qwen2.5-0.5B-Instruct";

/// The keys whose defaults depend on the view.
inline constexpr std::array<std::string_view, 7> keys_by_view = {"view",     "model",   "text",  "positions",
                                                                 "generate", "scaling", "length"};

/// The scene with its view's defaults.
Scene in_its_view(const Scene& given);

/// Hides the controls that the view has no use for, and shows its defaults in the others.
void fit_controls(const Scene& scene, Report& report);

}  // namespace poslab
