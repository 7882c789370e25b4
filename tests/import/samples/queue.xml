<root BTCPP_format="4">
  <BehaviorTree ID="Queue">
    <Sequence _unheard_of="1">
      <LoopInt queue="1;2;3" value="{number}" if_empty="FAILURE"><Count to="{number}"/></LoopInt>
      <LoopDouble queue="{waiting}" value="{amount}"><Say text="more"/></LoopDouble>
      <Parallel success_count="1" threshold="2"><Say text="a"/><Say text="b"/></Parallel>
    </Sequence>
  </BehaviorTree>
</root>
