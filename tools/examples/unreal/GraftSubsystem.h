#pragma once

#include <optional>

#include <graft/graft.hpp>

#include "CoreMinimal.h"
#include "GraftSubsystem.generated.h"
#include "Subsystems/WorldSubsystem.h"

/// One Graft world for each of Unreal's.
UCLASS()
class UGraftSubsystem : public UTickableWorldSubsystem {
    GENERATED_BODY()

public:
    virtual void Initialize(FSubsystemCollectionBase& Collection) override;
    virtual void Deinitialize() override;
    virtual void Tick(float DeltaTime) override;
    virtual TStatId GetStatId() const override;

    std::optional<graft::World<AActor*>> Agents;
};
