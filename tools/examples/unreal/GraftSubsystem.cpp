#include "GraftSubsystem.h"

#include <graft/profiler.hpp>

#include "GameFramework/Actor.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "ProfilingDebugging/CpuProfilerTrace.h"

namespace {

class FGraftAllocator : public graft::Allocator {
    void* allocate(std::size_t Bytes, std::size_t Alignment) noexcept override {
        return FMemory::Malloc(Bytes, static_cast<uint32>(Alignment));
    }
    void deallocate(void* Memory, std::size_t, std::size_t) noexcept override { FMemory::Free(Memory); }
};

class FGraftFiles : public graft::FileSource {
    graft::FileContents read(const std::string& Path) override {
        TArray<uint8> Bytes;
        const FString File = FPaths::ProjectContentDir() / UTF8_TO_TCHAR(Path.c_str());
        return FFileHelper::LoadFileToArray(Bytes, *File, FILEREAD_Silent)
                   ? graft::FileContents::of({Bytes.GetData(), Bytes.GetData() + Bytes.Num()})
                   : graft::FileContents::unreadable("it is not in Content");
    }
};

#if CPUPROFILERTRACE_ENABLED
class FGraftInsights : public graft::Profiler {
    std::uint64_t begin(const graft::Zone& Zone) noexcept override {
        const bool bIsTracing = UE_TRACE_CHANNELEXPR_IS_ENABLED(CpuChannel);
        if (bIsTracing) {
            FCpuProfilerTrace::OutputBeginDynamicEvent(UTF8_TO_TCHAR(Zone.name()));
        }
        return bIsTracing ? 1 : 0;
    }
    void end(const graft::Zone&, std::uint64_t WasTracing) noexcept override {
        if (WasTracing != 0) {
            FCpuProfilerTrace::OutputEndEvent();
        }
    }
};
#endif

}  // namespace

void UGraftSubsystem::Initialize(FSubsystemCollectionBase& Collection) {
    Super::Initialize(Collection);
    graft::Registry<AActor*> Registry;
    Registry.condition("IsHidden", [](AActor* Actor) { return Actor->IsHidden(); });

    graft::WorldOptions Options;
    Options.hot_reload = !UE_BUILD_SHIPPING;
    Options.files = std::make_shared<FGraftFiles>();
    Options.allocator = std::make_shared<FGraftAllocator>();
    Options.on_log = [](graft::LogLevel, std::string_view Line) {
        UE_LOG(LogTemp, Warning, TEXT("%s"), UTF8_TO_TCHAR(std::string{Line}.c_str()));
    };
#if CPUPROFILERTRACE_ENABLED
    Options.profiler = std::make_shared<FGraftInsights>();
#endif
    Agents.emplace(Registry, Options);
}

void UGraftSubsystem::Tick(float DeltaTime) {
    Super::Tick(DeltaTime);
    Agents->tick(DeltaTime);
}

void UGraftSubsystem::Deinitialize() {
    Agents.reset();
    Super::Deinitialize();
}

TStatId UGraftSubsystem::GetStatId() const {
    RETURN_QUICK_DECLARE_CYCLE_STAT(UGraftSubsystem, STATGROUP_Tickables);
}
