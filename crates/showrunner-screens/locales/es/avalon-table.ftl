### Avalon: quién está en la mesa, sus temporizadores y sus resultados.

command-avalon-pause = pausar
    .description = Detén los temporizadores y recordatorios de la partida
command-avalon-resume = reanudar
    .description = Reanuda los temporizadores de la partida
command-avalon-substitute = sustituir
    .description = Ofrécete para ocupar el asiento de un jugador
command-avalon-end = terminar
    .description = Vota por terminar la partida sin ganador
command-avalon-rematch = revancha
    .description = Abre una sala con los jugadores y las opciones de la última partida
command-avalon-records = resultados
    .description = Mira partidas y victorias, y cómo le va a Merlín en este servidor
command-avalon-records-player = jugador
    .description = De quién son los resultados, si no son los tuyos

avalon-remove = Quitar a un jugador
avalon-choose-to-remove = **¿A quién quitará de la sala quien la organiza?**
avalon-removed = Se quitó a { $player } de la sala de Avalon.
avalon-left-guild = { $player } dejó el servidor y queda fuera de la sala de Avalon.
avalon-too-few-remain = ⛔ La partida no puede empezar sin quienes dejaron el servidor.
avalon-new-host = Ahora { $host } organiza esta partida de Avalon.
avalon-closed-idle = Nadie usaba la sala de Avalon, así que se cerró. Abre otra con { COMMAND("avalon open") }.

avalon-timers = Temporizadores
avalon-timers-title =
    ## Los temporizadores de Avalon
    Cuando se acaba el tiempo de un paso, se juega por quien no haya respondido. Cualquier jugador puede pausarlos.
avalon-lobby-limit = -# La sala se cierra tras { $limit } sin cambios.
avalon-summary-timers = **Temporizadores:** { $limits }
avalon-timer-off = Desactivado
avalon-menu-pace = Ritmo
avalon-pace-untimed = Sin temporizadores
avalon-about-pace-untimed = La partida espera lo que haga falta
avalon-pace-live = En vivo
avalon-about-pace-live = Unos minutos para cada paso
avalon-pace-relaxed = Tranquilo
avalon-about-pace-relaxed = Una hora para cada paso
avalon-pace-post = Por correspondencia
avalon-about-pace-post = Un día para cada paso, y dos para el asesino
avalon-step-proposal = Propuesta
avalon-about-step-proposal = si no llega a tiempo, el equipo se sortea
avalon-step-vote = Votación
avalon-about-step-vote = un voto que falta cuenta a favor
avalon-step-quest = Misión
avalon-about-step-quest = una carta que falta es Éxito, salvo que su rol deba jugar Fracaso
avalon-step-check = La Dama y otras cartas
avalon-about-step-check = si no llega a tiempo, la elección se sortea y Excalibur no se usa
avalon-step-assassination = Asesinato
avalon-about-step-assassination = si no llega a tiempo, la elección se sortea
avalon-step-quiz = Adivinanza de Merlín
avalon-about-step-quiz = dura un minuto si esto está desactivado
avalon-menu-reminder = Primer recordatorio (a mitad del tiempo si el paso tiene temporizador)

avalon-deadline = -# ⏱️ El tiempo se acaba { $time }.
avalon-ask-timed-quiz = **La partida está decidida. ¿Quién es Merlín?** Cada jugador responde una vez, y luego se muestran los roles.
avalon-waiting-team = Esperando las cartas del equipo: { $players }.
avalon-remind-all = Esperando al asesino, que está entre { $players }.
avalon-ways-on = -# ¿Se fue alguien? Otra persona puede ocupar su asiento con { COMMAND("avalon substitute") }. Los jugadores pueden dejar la partida con { COMMAND("avalon end") }.
    .without = -# La partida sigue cuando todos hayan respondido.
avalon-late-proposal = ⏰ Se acabó el tiempo de { $players }, así que la elección se sortea.
avalon-late-vote = ⏰ Se acabó el tiempo de { $players }. Un voto que falta cuenta a favor.
avalon-late-quest = ⏰ Se acabó el tiempo. Una carta que falta es Éxito, salvo que su rol deba jugar Fracaso.
avalon-late-check = ⏰ Se acabó el tiempo de { $players }, así que se juega en su lugar.
avalon-late-assassination = ⏰ Se acabó el tiempo, así que la elección del asesino se sortea.
avalon-pause = Pausar el tiempo
avalon-resume = Reanudar el tiempo
avalon-paused = ⏸️ { $player } pausó los temporizadores y los recordatorios. Las jugadas siguen contando.
avalon-is-paused = ⏸️ Los temporizadores y los recordatorios están en pausa.
avalon-resumed = ▶️ { $player } reanudó los temporizadores.
avalon-restarted = ▶️ Los mensajes de esta partida se retrasaron, así que el paso vuelve a tener todo su tiempo.
avalon-you-paused = Los temporizadores están en pausa.
avalon-you-resumed = Los temporizadores están en marcha.
avalon-closed-abandoned = Ya nadie jugaba esta partida de Avalon, así que terminó sin ganador.

avalon-how-to-substitute = Ya tienes asiento. Para ceder uno, pide a quien lo ocupará que use { COMMAND("avalon substitute") } y luego acepta su oferta.
avalon-choose-seat = **¿El asiento de quién ocuparías?** Sabrás su rol cuando acepte ese jugador o la mayoría de los demás.
avalon-you-offered = Tu oferta está publicada. Si se acepta, recibirás el rol de ese asiento.
avalon-seat-offered = { $needed ->
    [one] { $substitute } se ofrece a ocupar el asiento de { $holder }, con su rol. Lo hará si acepta quien lo ocupa, o { $needed } jugador más.
   *[other] { $substitute } se ofrece a ocupar el asiento de { $holder }, con su rol. Lo hará si acepta quien lo ocupa, o { $needed } de los demás jugadores.
  }
avalon-agree = Aceptar
avalon-refuse = No aceptar
avalon-you-answered-offer = { $missing ->
    [0] El asiento cambió de manos.
    [one] Tu respuesta queda anotada. Falta que acepte { $missing } jugador más.
   *[other] Tu respuesta queda anotada. Falta que acepten { $missing } jugadores más.
  }
avalon-you-closed-offer = La oferta queda cerrada.
avalon-offer-closed = La oferta de { $substitute } queda cerrada, y { $holder } conserva su asiento.
avalon-substituted =
    🪑 { $substitute } ocupa el asiento de { $replaced }, con su rol y sus jugadas anteriores.
    -# Lo que sabías de ese asiento sigue valiendo. «Mi rol» lo muestra con el nombre nuevo.

avalon-end-question = ¿Terminar esta partida sin ganador? Hace falta la mayoría de los jugadores. Los roles se muestran si lo pide la mayor parte de esa mayoría.
avalon-end-shown = Terminar y mostrar los roles
avalon-end-hidden = Terminar y ocultar los roles
avalon-play-on = Seguir jugando
avalon-voted-shown = 🏳️ { $player } vota por terminar la partida y mostrar los roles.
avalon-voted-hidden = 🏳️ { $player } vota por terminar la partida sin mostrar los roles.
avalon-voted-play-on = { $player } prefiere seguir jugando.
avalon-end-count = Votos para terminarla: { $votes } de { $needed }.
avalon-you-voted-on-ending = { $missing ->
    [0] La partida queda terminada.
    [one] Tu voto queda anotado. Para terminar la partida falta { $missing } voto antes de que acabe la próxima misión.
   *[other] Tu voto queda anotado. Para terminar la partida faltan { $missing } votos antes de que acabe la próxima misión.
  }
avalon-closed-by-vote = Los jugadores terminaron esta partida de Avalon sin ganador. Los roles siguen ocultos.
avalon-ended-by-vote =
    ## Los jugadores terminaron la partida
    Nadie gana. Estos son los roles tal como se repartieron.
avalon-rematch = Revancha
avalon-rematch-opened = La sala de la revancha está abierta, y la organizas tú.

avalon-records-title = ## Resultados de Avalon de { $player }
avalon-records-none = Aún no tiene partidas terminadas.
avalon-records-won = ganó { $wins } de { $games } ({ $percent } %)
avalon-records-all = **En total:** { $won }
avalon-records-side = { $good ->
    [yes] **Con el bien:** { $won }
   *[no] **Con el mal:** { $won }
  }
avalon-records-guild =
    ### En este servidor
    El bien { $won }.
avalon-records-merlin = - **{ $mode }:** Merlín { $won }. Ataques contra él: { $hunted }. Aciertos: { $found }.
