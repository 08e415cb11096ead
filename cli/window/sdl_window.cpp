#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <thread>

#include <SDL.h>

#include "cli/window/window.h"

namespace skua::cli {
namespace {

constexpr std::array<SDL_Keycode, 7> kKeys = {SDLK_UP,    SDLK_DOWN, SDLK_LEFT,  SDLK_RIGHT,
                                              SDLK_SPACE, SDLK_p,    SDLK_RETURN};
constexpr int kSamplesPerSecond = 22'050;
/// Drawing larger and scaling down smooths the edges.
constexpr float kOversampling = 2;

[[noreturn]] void fail(const std::string& cause) {
  SDL_Quit();
  throw std::runtime_error("cannot open a window: " + cause +
                           "; without --window, or with --headless, none is needed");
}

class SdlWindow final : public Window {
 public:
  SdlWindow(const char* title, Spot size) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail(SDL_GetError());
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" &&
        SDL_getenv("SDL_VIDEODRIVER") == nullptr)
      fail("there is no display");
    const int width = static_cast<int>(size.x);
    const int height = static_cast<int>(size.y);
    SDL_Rect screen{0, 0, width, height};
    SDL_GetDisplayUsableBounds(0, &screen);
    const double fit = std::min({1.0, screen.w / size.x, screen.h / size.y});
    window_ = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                               static_cast<int>(fit * size.x), static_cast<int>(fit * size.y),
                               SDL_WINDOW_RESIZABLE);
    renderer_ = window_ != nullptr ? SDL_CreateRenderer(window_, -1, SDL_RENDERER_TARGETTEXTURE) : nullptr;
    if (renderer_ == nullptr) fail(SDL_GetError());
    SDL_RenderSetLogicalSize(renderer_, width, height);
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    sheet_ =
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                          static_cast<int>(kOversampling * size.x), static_cast<int>(kOversampling * size.y));
    if (sheet_ == nullptr) fail(SDL_GetError());
    SDL_AudioSpec format{};
    format.freq = kSamplesPerSecond;
    format.format = AUDIO_S16SYS;
    format.channels = 1;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
      speaker_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    if (speaker_ != 0) SDL_PauseAudioDevice(speaker_, 0);
  }
  SdlWindow(const SdlWindow&) = delete;
  SdlWindow& operator=(const SdlWindow&) = delete;
  ~SdlWindow() override {
    SDL_DestroyRenderer(renderer_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
  }

  Input look() override {
    Input input;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      input.quits |= event.type == SDL_QUIT;
      if (event.type == SDL_MOUSEMOTION) pointer_ = {1.0 * event.motion.x, 1.0 * event.motion.y};
      if ((event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
          event.button.button == SDL_BUTTON_LEFT) {
        pointer_ = {1.0 * event.button.x, 1.0 * event.button.y};
        is_mouse_down_ = event.type == SDL_MOUSEBUTTONDOWN;
        input.is_clicked |= is_mouse_down_;
      }
      if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat != 0) continue;
      input.quits |= event.key.keysym.sym == SDLK_ESCAPE;
      const auto known = std::ranges::find(kKeys, event.key.keysym.sym);
      if (known == kKeys.end()) continue;
      const auto button = static_cast<Button>(known - kKeys.begin());
      std::erase(held_, button);
      if (event.type == SDL_KEYUP) continue;
      held_.push_back(button);
      input.pressed.push_back(button);
    }
    if (!held_.empty()) input.held = held_.back();
    input.pointer = pointer_;
    input.is_mouse_down = is_mouse_down_;
    return input;
  }

  void show(const Canvas& canvas) override {
    std::vector<SDL_Vertex> vertices;
    for (const auto& [corners, colour] : canvas.shapes) {
      const SDL_Color paint{static_cast<Uint8>(colour.rgb >> 16), static_cast<Uint8>(colour.rgb >> 8),
                            static_cast<Uint8>(colour.rgb), static_cast<Uint8>(255 * colour.opacity)};
      for (std::size_t i = 2; i < corners.size(); ++i) {
        for (const Spot spot : {corners[0], corners[i - 1], corners[i]})
          vertices.push_back(
              {{kOversampling * static_cast<float>(spot.x), kOversampling * static_cast<float>(spot.y)},
               paint,
               {}});
      }
    }
    SDL_SetRenderTarget(renderer_, sheet_);
    SDL_RenderGeometry(renderer_, nullptr, vertices.data(), static_cast<int>(vertices.size()), nullptr, 0);
    SDL_SetRenderTarget(renderer_, nullptr);
    SDL_RenderClear(renderer_);
    SDL_RenderCopy(renderer_, sheet_, nullptr, nullptr);
    SDL_RenderPresent(renderer_);
    next_frame_ = std::max(next_frame_ + std::chrono::microseconds(1'000'000 / kFramesPerSecond),
                           std::chrono::steady_clock::now());
    std::this_thread::sleep_until(next_frame_);
  }

  /// Three notes that rise, or two that fall.
  void play(Sound sound) override {
    constexpr int kSamplesPerNote = kSamplesPerSecond / 9;
    std::vector<Sint16> samples;
    for (const double hertz :
         sound == Sound::success ? std::vector{523.0, 659.0, 784.0} : std::vector{233.0, 165.0}) {
      for (int i = 0; i < kSamplesPerNote; ++i)
        samples.push_back(
            static_cast<Sint16>(6000.0 * (kSamplesPerNote - i) / kSamplesPerNote *
                                std::sin(2 * std::numbers::pi * hertz * i / kSamplesPerSecond)));
    }
    if (speaker_ != 0)
      SDL_QueueAudio(speaker_, samples.data(), static_cast<Uint32>(samples.size() * sizeof(Sint16)));
  }

 private:
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  SDL_Texture* sheet_ = nullptr;
  SDL_AudioDeviceID speaker_ = 0;
  std::vector<Button> held_;
  Spot pointer_;
  bool is_mouse_down_ = false;
  std::chrono::steady_clock::time_point next_frame_ = std::chrono::steady_clock::now();
};

}  // namespace
}  // namespace skua::cli

extern "C" __attribute__((visibility("default"))) skua::cli::Window* skua_open_window(const char* title,
                                                                                      double width,
                                                                                      double height) {
  return new skua::cli::SdlWindow(title, {width, height});
}
