#pragma once

#include <string>
#include <string_view>

namespace poslab {

/// `pixels` holds one byte a pixel, indexing the RGB triples of `palette`, or without a palette RGBA.
std::string write_png(int width, int height, std::string_view pixels, std::string_view palette);

std::string base64(std::string_view bytes);

}  // namespace poslab
