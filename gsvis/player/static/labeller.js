function w(n){return n.normalize("NFKD").replace(/\p{M}/gu,"").toLowerCase().replace(/_/g," ").trim()}function b(n){let t=`\
 ${n} `;return new Set(Array.from({length:t.length-1},(e,s)=>t.slice(s,s+2)))}function x(n,t){let[e,s]=[b(n),b(t)];return 2*
[...e].filter(i=>s.has(i)).length/(e.size+s.size)}function A(n,t){let e=w(t),s=i=>{let r=w(i);return r===e?i===t.trim()?
5:4:r.startsWith(e)?3:e.split(/\s+/).every(h=>r.includes(h))?2:x(r,e)};return n.map(i=>({name:i,score:s(i)})).filter(({score:i})=>i>=
.5).sort((i,r)=>r.score-i.score).map(({name:i})=>i)}function v(n,t){let e=A(n,t),s=e.find(r=>r.toLowerCase()===t.toLowerCase()),
i=e.filter(r=>r!==s).slice(0,8);return[{name:s??t,key:"",isNew:s===void 0},...i.map(r=>({name:r,key:""}))]}function y(n,t){
if(n.every(i=>/^\d$/.test(i)))return n.map(i=>({name:i,key:i}));let e=n.length<=9?n:[...new Set([...t,...n])].slice(0,9),
s=n.some(i=>/^[-+]?\d/.test(i));return e.map((i,r)=>({name:i,key:s?"":`${r+1}`}))}function o(n,t={},...e){let s=document.createElement(n);for(let[i,r]of Object.entries(t))s.setAttribute(i,`${r}`);return s.
append(...e),s}var d=class{constructor(t){this.onChange=t,this.client=Math.random().toString(36).slice(2),this.count=0,this.pending=[],
this.inFlight=!1,this.awaitsPicture=!1,this.timer=0,this.details=[],this.transmit=null,this.onEvent=()=>{},this.onPointAt=
()=>{}}send(t){t.type==="set"&&(this.pending=this.pending.filter(e=>e.type!=="set"||e.name!==t.name)),this.pending.push(
{...t,number:++this.count}),this.onEvent(t),this.transmit&&!this.inFlight&&!f(t)&&(this.inFlight=!0,this.awaitsPicture=t.
type==="set"||t.type==="label",this.awaitsPicture?this.timer=setTimeout(()=>this.flush(),250):this.flush()),this.onChange()}pendingValue(t){
return this.pending.filter(e=>e.type==="set").find(e=>e.name===t)?.value}acknowledge([t,e]=["",0]){t===this.client&&(this.
pending=this.pending.filter(s=>s.number>e||f(s)))}onPicture(){this.awaitsPicture&&requestAnimationFrame(()=>setTimeout(()=>this.
awaitsPicture&&this.flush()))}flush(){clearTimeout(this.timer),this.awaitsPicture=!1;let t=this.pending.filter(e=>!f(e));
this.inFlight=t.length>0,this.inFlight&&(this.transmit?.({client:this.client,events:t,details:this.details,time:Date.now()}),
this.timer=setTimeout(()=>this.flush(),2e4))}};function f(n){return"preview"in n}var S=100;function C({parentElement:n,data:t,setTriggerValue:e}){n.labeller?.root.isConnected||(n.labeller=new m(n,t)),n.
labeller.events.transmit=s=>e("message",s),n.labeller.receive(t)}var m=class{constructor(t,e){this.data=e,this.events=new d(
()=>{}),this.queue=[],this.answered=[],this.newClasses=[],this.cursor=null,this.drawn=void 0,this.item=o("div",{class:"g\
v-item","aria-live":"polite"}),this.list=o("div",{class:"gv-choices",role:"group","aria-label":"Classes"}),this.search=o(
"input",{type:"text","aria-label":"Class",autocomplete:"off",maxlength:S}),this.search.addEventListener("input",()=>{this.
cursor=null,this.draw()}),this.skipButton=this.button("\u2192","Skip",()=>this.answer(null)),this.undoButton=this.button(
"\u2190","Undo",()=>this.undo()),this.status=o("small",{role:"status"}),this.root=o("div",{class:"gv-labeller","data-tes\
tid":"gsvis-labeller"},this.item,o("div",{class:"gv-answer"},this.search,this.list),o("footer",{},this.undoButton,this.skipButton,
this.status)),this.search.addEventListener("keydown",s=>this.handleKey(s)),this.root.addEventListener("click",()=>getSelection()?.
toString()||this.focus()),t.append(this.root),requestAnimationFrame(()=>this.focus())}focus(){this.search.focus({preventScroll:!0})}button(t,e,s){
let i=o("button",{type:"button"},o("kbd",{},t),o("span",{},e));return i.addEventListener("click",s),i}receive(t){if(t.table!==
this.data.table&&([this.queue,this.answered,this.events.pending]=[[],[],[]]),this.data=t,this.events.acknowledge(t.received),
!this.events.pending.length){this.events.flush(),this.newClasses=[];let e=this.queue.slice(0,1);this.queue=[...e,...t.questions.
filter(({row:s})=>s!==e[0]?.row)]}this.draw()}answer(t){let e=this.queue.shift();e&&(this.answered.push(e),t!==null&&this.
newClasses.push(t),this.send({type:"answer",row:e.row,name:t}))}undo(){if(this.undoButton.disabled)return;let t=this.answered.
pop();t&&(this.queue=[t,...this.queue.filter(({row:e})=>e!==t.row)]),this.send({type:"undo"})}send(t){let e=this.events.
inFlight;this.events.send(t),e&&this.events.flush(),this.search.value="",this.cursor=null,this.draw()}get classes(){return[
...new Set([...this.data.classes,...this.newClasses])]}get choices(){let t=this.search.value.trim(),e=(this.queue[0]?.likeliest??
[]).map(([s])=>s).filter(s=>this.classes.includes(s));return t?v([...new Set([...e,...this.classes])],t):y(this.classes,
e)}get selected(){if(this.cursor!==null)return this.cursor;let t=this.queue[0]?.likeliest[0]?.[0];return this.search.value.
trim()?0:this.choices.findIndex(({name:e})=>e===t)}handleKey(t){if(t.isComposing||t.altKey||t.ctrlKey||t.metaKey)return;
let{choices:e,selected:s}=this,i=!this.search.value,r=e.find(({key:l})=>i&&l===t.key),h=l=>()=>l&&this.answer(l.name),a=l=>()=>{
this.cursor=(l+e.length)%e.length,this.draw()},p={Enter:h(e[s]),ArrowDown:a(s+1),ArrowUp:a(Math.max(s,0)-1),ArrowRight:i&&
(()=>this.answer(null)),ArrowLeft:i&&(()=>this.undo())},u=r?h(r):p[t.key];u&&(t.preventDefault(),t.repeat||u())}draw(){let[
t]=this.queue,e=this.events.pending.length>0;if(t)t!==this.drawn&&this.item.replaceChildren(...E(t));else{let a=e?"Choos\
ing more rows\u2026":"No unlabelled row is left to suggest.";this.item.replaceChildren(o("p",{},a))}this.drawn=t;let s=new Map(
t?.likeliest),{selected:i}=this,r=this.choices.map(({name:a,key:p,isNew:u},l)=>{let k=u?`Add a new class \u201C${a}\u201D`:
a,c=this.button(p,k,()=>this.answer(a)),g=s.get(a);return c.append(o("small",{},g?`${Math.round(100*g)}%`:"")),c.append(
o("kbd",{},l===i?"Enter":"")),c.ariaCurrent=`${l===i}`,c});this.list.replaceChildren(...t?r:[]),this.list.scrollTop=0;let h=(r[i]?.
getBoundingClientRect().bottom??0)-this.list.getBoundingClientRect().bottom;this.list.scrollTop=h,this.search.placeholder=
this.classes.length?"Press a class's number, or type its name or a new one":"Type this row's class",this.skipButton.disabled=
!t,this.undoButton.disabled=!this.data.last&&!this.answered.length,this.status.textContent=e?"Updating the predictions\u2026":
this.data.last,Object.assign(this.root.dataset,{row:t?.row??"",busy:e})}};function E({title:n,reason:t,text:e,picture:s,
cells:i}){let r=i.map(([h,a])=>o("div",{},o("dt",{},h),o("dd",{},a)));return[o("header",{},o("strong",{},n),o("small",{},
t)),s&&o("img",{src:s,alt:n}),e&&o("blockquote",{},e),o("dl",{},...r)]}export{C as default};
