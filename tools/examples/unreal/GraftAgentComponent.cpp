#include "GraftAgentComponent.h"

#include "Engine/World.h"
#include "GraftSubsystem.h"

void UGraftAgentComponent::BeginPlay() {
    Super::BeginPlay();
    auto& Agents = *GetWorld()->GetSubsystem<UGraftSubsystem>()->Agents;
    const graft::LoadResult Tree = Agents.load(TCHAR_TO_UTF8(*TreeFile));
    for (const graft::Diagnostic& Problem : Tree.diagnostics()) {
        UE_LOG(LogTemp, Warning, TEXT("%s"), UTF8_TO_TCHAR(Problem.to_string().c_str()));
    }
    Agent = Tree ? Agents.spawn(*Tree, GetOwner()) : graft::AgentId{};
}

void UGraftAgentComponent::EndPlay(const EEndPlayReason::Type Reason) {
    UGraftSubsystem* Subsystem = GetWorld()->GetSubsystem<UGraftSubsystem>();
    if (Agent && Subsystem != nullptr && Subsystem->Agents) {
        Subsystem->Agents->remove(Agent);
    }
    Super::EndPlay(Reason);
}
