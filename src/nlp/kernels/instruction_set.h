#pragma once

#include <cstdint>
#include <string_view>

namespace memx::kernels {

// A CPU with AMX has AVX-512 VNNI too, and runs those kernels.
enum class InstructionSet : uint8_t { kPortable, kSsse3, kAvx2, kAvxVnni, kAvx512, kAvx512Vnni };

std::string_view name_of(InstructionSet set);
bool cpu_supports(InstructionSet set);

// The best set that this CPU has, or the one that $MEMX_ISA names. Throws if that one cannot run.
InstructionSet instruction_set();

}  // namespace memx::kernels
