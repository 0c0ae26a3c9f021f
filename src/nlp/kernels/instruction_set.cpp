#include "nlp/kernels/instruction_set.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "base/error.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace memx::kernels {
namespace {

using enum InstructionSet;

constexpr std::array kBestFirst = {kAvx512Vnni, kAvxVnni, kAvx512, kAvx2, kSsse3, kPortable};

InstructionSet choose_instruction_set() {
  const char* forced = std::getenv("MEMX_ISA");  // NOLINT(concurrency-mt-unsafe)
  if (forced == nullptr || *forced == '\0') return *std::ranges::find_if(kBestFirst, cpu_supports);
  std::string choices;
  for (const auto set : kBestFirst) {
    if (!cpu_supports(set)) continue;
    if (name_of(set) == forced) return set;
    choices.append(choices.empty() ? "" : ", ").append(name_of(set));
  }
  throw Error("MEMX_ISA=" + std::string(forced) + ": this CPU can run " + choices);
}

}  // namespace

std::string_view name_of(InstructionSet set) {
  constexpr std::array kNames = {"portable", "ssse3", "avx2", "avx-vnni", "avx512", "avx512-vnni"};
  return kNames.at(static_cast<size_t>(set));
}

bool cpu_supports(InstructionSet set) {
#ifdef __x86_64__
  if (set == kSsse3) return __builtin_cpu_supports("ssse3");
  if (set == kAvx2) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
  }
  if (set == kAvxVnni) {
    std::array<unsigned, 4> registers{};
    auto& [eax, ebx, ecx, edx] = registers;
    return cpu_supports(kAvx2) && __get_cpuid_count(7, 1, &eax, &ebx, &ecx, &edx) != 0 &&
           (eax & bit_AVXVNNI) != 0;
  }
  if (set == kAvx512) {
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl");
  }
  if (set == kAvx512Vnni) return cpu_supports(kAvx512) && __builtin_cpu_supports("avx512vnni");
#endif
  return set == kPortable;
}

InstructionSet instruction_set() {
  static const InstructionSet chosen = choose_instruction_set();
  return chosen;
}

}  // namespace memx::kernels
