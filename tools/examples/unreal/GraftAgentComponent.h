#pragma once

#include <graft/handles.hpp>

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "GraftAgentComponent.generated.h"

/// Runs a tree for its actor.
UCLASS(meta = (BlueprintSpawnableComponent))
class UGraftAgentComponent : public UActorComponent {
    GENERATED_BODY()

public:
    virtual void BeginPlay() override;
    virtual void EndPlay(const EEndPlayReason::Type Reason) override;

    /// It is relative to the project's Content folder.
    UPROPERTY(EditAnywhere, Category = "Graft")
    FString TreeFile;

private:
    graft::AgentId Agent;
};
